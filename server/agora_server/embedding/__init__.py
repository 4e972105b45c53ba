"""Search by meaning: vectors of the documents, made by an OpenAI-style endpoint."""
