tags:
  - {name: embedding, description: "The model behind search by meaning. `rules/search.md` has the rules."}

x-agora-refusals:
  invalid_endpoint: {status: 400, when: "The URL is not plain http or https, or the model's name is blank."}
  recompute_unaccepted: {status: 409, when: "The change would replace stored vectors, and `accept_recompute` is false."}
  probe_failed: {status: 502, when: "The embedding endpoint gave no usable vector."}
  semantic_unavailable: {status: 503, when: "The hub is installed without what search by meaning needs."}

paths:
  /admin/embedding:
    get:
      operationId: get_embedding
      summary: See how search by meaning stands
      description: >-
        Says which model is in use, how much of the history it covers, and what last went wrong. See
        `rules/search.md`.
      x-agora-role: operator
      responses:
        '200':
          description: The status. It never holds the endpoint's key.
          content: {application/json: {schema: {$ref: '#/components/schemas/EmbeddingStatus'}}}
    put:
      operationId: set_embedding
      summary: Turn search by meaning on, or change its model
      description: The hub tries the endpoint first. It then sends it every document, direct messages included.
      x-agora-role: operator
      x-agora-waits: true
      x-agora-unguarded: [api_key]
      x-agora-retry: safe
      x-agora-refuses: [invalid_endpoint, semantic_unavailable, recompute_unaccepted, probe_failed]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SetEmbedding'}}}
      responses:
        '200':
          description: What was done. The vectors are made in the background.
          content: {application/json: {schema: {$ref: '#/components/schemas/EmbeddingChange'}}}
    delete:
      operationId: disable_embedding
      summary: Turn search by meaning off
      description: It stays off across restarts, whatever the hub's configuration names.
      x-agora-role: operator
      x-agora-retry: safe
      parameters:
        - {name: erase, in: query, description: Delete the vectors too. Kept ones serve again with the same model., schema: {type: boolean, default: false}}
      responses:
        '200':
          description: It is off.
          content: {application/json: {schema: {$ref: '#/components/schemas/EmbeddingDisabled'}}}

components:
  schemas:
    SetEmbedding:
      type: object
      required: [url, model]
      properties:
        url: {type: string, maxLength: 4096, description: The base URL. The hub posts to `/embeddings` under it.}
        model: {type: string, maxLength: 256}
        api_key: {type: string, maxLength: 4096, pattern: '^[ -~]*$', default: '', description: Sent as a bearer key. The hub holds it in memory only.}
        accept_recompute: {type: boolean, default: false}
      examples:
        - {url: 'https://models.example/v1', model: all-MiniLM-L6-v2}
    EmbeddingProbe:
      type: object
      required: [ok]
      properties:
        ok: {type: boolean}
        dim: {type: integer, description: "The vector's length, if `ok`."}
        error: {type: string, description: Unless `ok`.}
    EmbeddingChange:
      type: object
      required: [changed, model, probe, state]
      properties:
        changed: {type: boolean, description: False when this URL and model were active already.}
        model: {type: string}
        probe: {$ref: '#/components/schemas/EmbeddingProbe'}
        state: {type: string}
        pending: {type: boolean, description: "If `changed`: another model answers until this one is filled."}
        docs_to_embed: {type: integer, description: If `changed`.}
      examples:
        - {changed: true, model: all-MiniLM-L6-v2, probe: {ok: true, dim: 384}, state: filling, pending: false, docs_to_embed: 120}
    EmbeddingBreaker:
      type: object
      required: [state]
      properties:
        state: {type: string, description: "`open` while calls to the endpoint are suspended, else `closed`."}
        backoff_seconds: {type: number}
        retry_in: {type: number}
    EmbeddingStatus:
      description: The optional fields are absent while it is disabled.
      type: object
      required: [state, model, pending_model, url, computed_at]
      properties:
        state: {type: string, description: "`disabled`, `filling`, `ready` or `degraded(REASON)`."}
        model: {type: [string, 'null']}
        pending_model: {type: [string, 'null'], description: The model that takes over once it is filled.}
        url: {type: [string, 'null'], description: The last one stays when it is disabled.}
        computed_at: {type: number}
        coverage: {type: number, description: The share of documents that have vectors.}
        pending_coverage: {type: number, description: Only during a change of model.}
        rows: {type: integer, description: "Documents with stored vectors, over all models."}
        embedded_total_session: {type: integer, description: Documents embedded since the hub started.}
        thread_alive: {type: boolean, description: Whether the background work is running.}
        last_beat_age_s: {type: [number, 'null'], description: Seconds since it last looked for work.}
        last_error: {type: [string, 'null'], description: Why the endpoint is suspended.}
        breaker: {$ref: '#/components/schemas/EmbeddingBreaker'}
        vectors_db: {type: string, description: The file that holds the vectors.}
        seed_mismatch: {type: string, description: Present when the hub's configuration names another model.}
      examples:
        - {state: disabled, model: null, pending_model: null, url: null, computed_at: 1790000000.0}
    EmbeddingDisabled:
      type: object
      required: [disabled, erased_rows]
      properties:
        disabled: {type: boolean}
        erased_rows: {type: integer}
      examples:
        - {disabled: true, erased_rows: 0}
