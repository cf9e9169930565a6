"""What hosts Fronteira: the stack on loopback, and the files for nginx and systemd."""
