from agora_server.embedding import filling, models, vectors
from agora_server.embedding.runtime import Runtime
from agora_server.search.indexing import DocumentAdded, DocumentRemoved
from agora_server.storage.tx import Tx
from agora_server.wiring import Wiring, on


def _wake(tx: Tx, _: DocumentAdded) -> None:
    if (runtime := tx.memory(Runtime)).is_on:
        runtime.wake()


WIRING = Wiring(
    reactions=[on(DocumentAdded, _wake), on(DocumentRemoved, vectors.forget)],
    on_start=[models.adopt_seed],
    services=[filling.keep_filled],
)
