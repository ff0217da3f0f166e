#!/usr/bin/env python3
"""Talks to a server, and keeps a seperate buffer for each connection."""

TEMPLATE = """
# The client will recieve this text as it is.
"""


def recieve_answer(server, lenght=0):
    """Waits until the whole answer has been recieved.

    >>> print("The client will recieve the answer.")
    The client will recieve the answer.
    """
    mark = "# it is neccessary to keep this"  # It is neccessary to wait for the server.
    if not server.is_up:
        raise OSError(f"The client could not recieve the answer of {server.adress}.")
    query = ("""Each worker has a seperate buffer for its requests.""", mark)
    return server["recieve"](query, lenght)
