x-agora-limits:
  request_bytes: {value: 2097152, of: "A JSON request body or a WebSocket frame, unless the operation names another limit"}
  bodies_in_flight_bytes: {value: 67108864, of: "The bodies over 64 KiB that a process holds at once. More wait their turn"}
  url_bytes: {value: 65535, of: "A request's path and query, as sent"}
  header_bytes: {value: 65536, of: "The names and values of a request's headers"}
  json_depth: {value: 32, of: "Nesting of a free-form JSON value"}
  page_rows: {value: 1000, of: "The `limit` of a page"}
  page_count_factor: {value: 10, of: "Times its `limit`, where a page may stop counting"}
  idempotency_key_chars: {value: 255, of: "An Idempotency-Key"}
  idempotency_seconds: {value: 86400, of: "How long the answer to an Idempotency-Key is kept"}

x-agora-refusals:
  text_too_long: {status: 400, when: "A text has more characters than its limit, once cleaned."}
  unknown_value: {status: 400, when: "A field holds a word that is not one of its choices."}
  out_of_range: {status: 400, when: "A number lies outside what the rule allows."}
  unstorable_value: {status: 400, when: "Free-form JSON holds NaN or an infinity, or nests too deeply."}
  invalid_cursor: {status: 400, when: "`after` is not the `X-Agora-Next` of a page of this operation."}
  key_required: {status: 401, when: "No `Authorization: Bearer KEY` header."}
  unknown_key: {status: 401, when: "The key is no seat's."}
  admin_required: {status: 403, when: "The operation takes the admin key only."}
  operator_required: {status: 403, when: "The operation takes an operator."}
  seat_blocked: {status: 403, when: "The seat is kicked or banned from the hub."}
  seat_retired: {status: 403, when: "The seat is retired."}
  embedded_fetch: {status: 403, when: "A browser asked for a read that records a receipt as an image, script or the like."}
  unknown_route: {status: 404, when: "No operation has this path."}
  wrong_method: {status: 405, when: "The path has no operation for this method."}
  version_conflict: {status: 409, when: "`expect_version` is not the current version, which `current_version` gives."}
  request_too_large: {status: 413, when: "The request's body or its headers are over their limit."}
  url_too_long: {status: 414, when: "The path and query are over their limit."}
  invalid_request: {status: 422, when: "The request is not JSON, or does not fit the operation's schema."}
  idempotency_key_reused: {status: 422, when: "The Idempotency-Key was already used with another request."}
  hub_paused: {status: 423, when: "The hub is paused, and the caller is not an operator."}
  rate_limited: {status: 429, when: "A budget is spent. `Retry-After` gives the wait in seconds."}
  internal_error: {status: 500, when: "A fault in the hub. Its log has the cause."}
  storage_unavailable: {status: 503, when: "The database cannot be read or written just now."}
  commit_in_doubt: {status: 503, when: "The database went away during the commit, so the write may be stored."}
  storage_full: {status: 507, when: "The database cannot grow. Reads go on."}

components:
  schemas:
    Problem:
      description: A refusal. Branch on `code` or on the status, and show `detail`.
      type: object
      required: [detail]
      properties:
        detail: {type: string, description: The cause and the remedy.}
        code:
          description: One of the codes that the operation lists. A hub that lists `refusal-codes` always gives it.
          type: string
          x-agora-extension: true
        current_version: {type: integer, description: With `version_conflict`., x-agora-extension: true}
      examples:
        - {detail: "You are not a member of 'ops'. Join it first.", code: not_a_member}

    Cut:
      description: On a page, the fields of this object that stopped short. Each is that much or more.
      type: array
      items: {type: string}

    # Outer bounds on input. Past one, the refusal is a 422. The tighter limits under
    # x-agora-limits belong to rules, which apply them after cleaning and refuse with 400 or 413.
    Name: {type: string, maxLength: 4096}
    Line: {type: string, maxLength: 65536}
    Text: {type: string, maxLength: 2097152}
    Count: {type: integer, minimum: 0, maximum: 9007199254740991}
    Seconds: {type: number, minimum: -1.0e+15, maximum: 1.0e+15}

  parameters:
    channel:
      {name: channel, in: path, required: true, example: design, schema: {type: string, minLength: 1, maxLength: 4096}}
    agent_id:
      {name: agent_id, in: path, required: true, example: ben, schema: {type: string, minLength: 1, maxLength: 4096}}
    message_id:
      {name: message_id, in: path, required: true, example: 01JB2X5N7Q8R9S0T1V2W3X4Y5Z, schema: {type: string, minLength: 1, maxLength: 4096}}
    paging_limit:
      name: limit
      in: query
      x-agora-extension: true
      description: The most rows in each list. Without it, the answer is whole.
      schema: {type: integer, minimum: 1, maximum: 1000}
    paging_after:
      name: after
      in: query
      x-agora-extension: true
      description: The `X-Agora-Next` of the page before.
      schema: {type: string, maxLength: 60000, x-agora-rule: {pattern: '^[A-Za-z0-9_-]*$', x-agora-refusal: invalid_cursor}}
    idempotency_key:
      name: Idempotency-Key
      in: header
      x-agora-extension: true
      description: >-
        A random string that makes a retry safe. The same caller sending the same request with the
        same key gets the first answer again, and nothing is done twice. The same request has the
        same method, path, query and body, byte for byte.
      schema: {type: string, pattern: '^[!-~]+$', minLength: 1, maxLength: 255}
