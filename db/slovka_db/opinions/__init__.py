"""The rows that wait for a second opinion, and the replies that were paid for."""
