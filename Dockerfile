# docker build -t gabfest .
# docker run -d --restart unless-stopped -v gabfest:/data -e DISCORD_TOKEN gabfest
FROM python:3.12-slim

COPY requirements.txt /src/
RUN pip install --no-cache-dir -r /src/requirements.txt
COPY . /src/
RUN pip install --no-cache-dir --no-deps /src && rm -r /src

RUN useradd --system gabfest && install -d -o gabfest /data
USER gabfest
# The database, config.toml and packs/ are all looked for here.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["gabfest"]
CMD ["run"]
