"""Bringing people back: the welcome, set-up, invitations, reminders and the weekly recap."""
