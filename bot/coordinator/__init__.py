"""One table to a channel: order, timers, saving and delivery."""
