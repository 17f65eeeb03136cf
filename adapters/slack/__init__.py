"""The Slack adapter, built on slack-bolt in Socket Mode."""
