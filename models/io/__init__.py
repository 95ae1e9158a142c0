"""Bytes in and out: stored files, compression and sockets."""
