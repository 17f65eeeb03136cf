"""Slack, on slack-bolt in Socket Mode."""
