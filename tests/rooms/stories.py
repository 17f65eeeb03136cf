"""Writing stories from whatever words were dealt."""


def cards(player):
    return player.room.game.cards(player.side)


def value(player):
    return sum(card.points for card in cards(player))


def tale(player, words=None):
    """One sentence with the first so many words, signed so that it can be found again."""
    middle = " and then ".join(card.word for card in cards(player)[:words])
    return f"So {middle} is how it went for {signature(player)}."


def signature(player):
    return f"tag{player.id.lower().replace('-', '')}x"


def story_of(player):
    return next(
        m for m in reversed(player.room.messages) if signature(player) in m and "on trial" not in m
    )


async def all_write(players):
    for player in players:
        await player.hands_in(tale(player))


async def challenge(challenger, author, word):
    form = await challenger.presses("Challenge", on=story_of(author))
    return await challenger.fills(form, "It means something else.", word)


async def play_round(room, players, words=None):
    """The first player uses every word, and each later one uses one fewer."""
    for missing, player in enumerate(players):
        await player.hands_in(tale(player, words or max(1, 5 - missing)))
    await room.all_press("Done", players)


async def favours(voter, author):
    """Pick the author's story, on the one ballot or on the story's own message."""
    number, message = author.room.game.entries[author.side].number, story_of(author)
    label = f"⭐ Pick {number}"
    return await voter.presses(label if label in message.buttons else "⭐ Favourite", on=message)


async def reports(reporter, author):
    """Report the author's entry from the Menu."""
    which = await reporter.presses("Report an entry", on=await reporter.presses("Menu"))
    return await reporter.presses(
        f"Number {author.room.game.entries[author.side].number}", on=which
    )
