from agora_server.embedding import filling, models, vectors
from agora_server.embedding.runtime import Runtime
from agora_server.search.indexing import DocumentRemoved, DocumentsAdded
from agora_server.storage.tx import Tx
from agora_server.wiring import Wiring, on


def _wake(tx: Tx, _: DocumentsAdded) -> None:
    if (runtime := tx.memory(Runtime)).is_on:
        runtime.wake()


WIRING = Wiring(
    reactions=[on(DocumentsAdded, _wake), on(DocumentRemoved, vectors.forget)],
    on_start=[models.adopt_seed],
    services=[filling.keep_filled],
)
