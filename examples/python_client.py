"""Adds, searches and gets a context for one user, with a client made from /openapi.json.

Set ACERVO_URL, and ACERVO_TOKEN to a token made with `acervo tokens create --all-users`.
"""

import os
from typing import TypeVar
from urllib.parse import quote

from acervo_client import AuthenticatedClient
from acervo_client.api.context import context
from acervo_client.api.memories import memories_add
from acervo_client.api.search import search
from acervo_client.models import (
    ContextBody,
    Failure,
    MemoriesAddBody,
    MemoriesAddBodyMetadata,
    SearchBody,
)

Reply = TypeVar("Reply")


def checked(reply: Reply | Failure | None) -> Reply:
    if reply is None or isinstance(reply, Failure):
        raise RuntimeError(reply.error.message if reply else "The server gave no reply.")
    return reply


client = AuthenticatedClient(os.environ["ACERVO_URL"], token=os.environ["ACERVO_TOKEN"])
user = quote("kai@example.com")

memory = MemoriesAddBody(
    text="Kai is allergic to peanuts.",
    metadata=MemoriesAddBodyMetadata.from_dict({"topic": "health"}),
)
saved = checked(memories_add.sync(client=client, body=memory, acervo_user=user))
print("Saved:", saved.status.value)

found = checked(search.sync(client=client, body=SearchBody(query="peanuts"), acervo_user=user))
print("Found:", found.hits[0].text)

known = checked(context.sync(client=client, body=ContextBody(), acervo_user=user))
print("Context:", known.text)
