tags:
  - {name: search, description: "One grouped search over all that a seat may read. `rules/search.md` has the rules."}

x-agora-limits:
  search_query_chars: {value: 256, of: "A query"}
  search_terms: {value: 8, of: "Terms in a query"}
  search_term_chars: {value: 64, of: "One term of a query"}
  search_ref_chars: {value: 120, of: "The `ref` filter"}
  search_hits: {value: 50, of: "Hits per section"}
  search_mixed_hits: {value: 10, of: "Hits per section when no `kind` is given"}
  search_burst: {value: 10, of: "Searches by one seat before its rate applies"}
  searches_per_minute: {value: 30, of: "Searches by one seat"}

x-agora-refusals:
  invalid_query: {status: 400, when: "The query has no word, too many terms, or a term that is too long."}

paths:
  /search:
    get:
      operationId: search
      x-agora-method: {positional: [q], rename: {channel: channels}}
      summary: Search everything you may read
      description: Records no receipt, and works during a pause. An empty string leaves a filter unset.
      x-agora-role: seat
      x-agora-waits: true
      x-agora-refuses: [rate_limited, unknown_value, out_of_range, invalid_query, text_too_long]
      parameters:
        - {name: q, in: query, example: rollout plan, description: "Plain words; nothing is syntax. May be blank with `rated`.", schema: {type: string, maxLength: 256, default: ''}}
        - {name: channel, in: query, description: "Only these channels, and so no people.", schema: {type: array, maxItems: 1000, items: {type: string, maxLength: 4096}}}
        - {name: sender, in: query, description: "Of the messages, only this seat's. Other kinds still appear.", schema: {type: string, maxLength: 4096, default: ''}}
        - {name: kind, in: query, description: "`message`, `decision`, `claim`, `work`, `file` or `agent`.", schema: {type: string, maxLength: 4096, default: ''}}
        - {name: since, in: query, description: Only what was written at or after this time., schema: {type: number, minimum: -1.0e+15, maximum: 1.0e+15}}
        - {name: until, in: query, description: Only what was written at or before this time., schema: {type: number, minimum: -1.0e+15, maximum: 1.0e+15}}
        - {name: ref, in: query, description: "Only what holds this text, in any case, in its ref, title or text.", schema: {type: string, maxLength: 4096, default: ''}}
        - {name: rated, in: query, description: "Only messages with a rating: `up`, `down` or `any`.", schema: {type: string, maxLength: 4096, default: ''}}
        - {name: min_votes, in: query, description: Only messages with at least this many ratings., schema: {type: integer, minimum: 0, maximum: 9007199254740991, default: 0}}
        - {name: sort, in: query, description: "`relevance`, `recent` or `votes`.", schema: {type: string, maxLength: 4096, default: relevance}}
        - {name: limit, in: query, description: Hits per section. More than 10 needs a `kind`., schema: {type: integer, minimum: 1, maximum: 50, default: 10}}
        - {name: cursor, in: query, description: The `next_cursor` of the page before., schema: {type: string, maxLength: 4096, default: ''}}
        - {name: mode, in: query, description: "`lexical` for words only, `semantic` for meaning only. Unset, both where the hub can.", schema: {type: string, maxLength: 4096, default: ''}}
      responses:
        '200':
          description: The hits, from one snapshot.
          content: {application/json: {schema: {$ref: '#/components/schemas/SearchReport'}}}
  /admin/search/rebuild:
    post:
      operationId: rebuild_search_index
      summary: Rebuild the word index from its sources
      description: Atomic. Searches go on meanwhile, and writes wait. It mends a damaged index too.
      x-agora-role: operator
      x-agora-waits: true
      x-agora-retry: safe
      responses:
        '200':
          description: What the index now holds.
          content: {application/json: {schema: {$ref: '#/components/schemas/SearchRebuild'}}}
  /admin/search/drift:
    get:
      operationId: get_search_drift
      summary: Compare the word index with the log
      description: >-
        Indexes what is waiting, and then counts. `message_drift` is 0 if the index has as many messages
        as it should; if not, rebuild it.
      x-agora-role: operator
      x-agora-waits: true
      responses:
        '200':
          description: The counts.
          content: {application/json: {schema: {$ref: '#/components/schemas/SearchDrift'}}}

components:
  schemas:
    SearchHit:
      type: object
      required: [kind, channel, ref, title, created_at, snippet, highlights, seq, sender, status, thread_hits, ratings]
      properties:
        kind: {type: string, description: "`message`, `decision`, `claim`, `work`, `file` or `agent`."}
        channel: {type: [string, 'null'], default: null, description: Null for an agent.}
        ref: {type: string, description: "A message's id, a store key, `fs/PATH`, or a seat's id."}
        title: {type: string, default: ''}
        created_at: {type: number, default: 0, description: When it was posted or last written.}
        snippet: {type: string, default: '', description: "Members' text without markup, with `…` where it is cut."}
        highlights:
          description: The matches as `[start, length]`, in code points of `snippet`.
          type: array
          default: []
          items: {type: array, items: {type: integer}}
        seq: {type: [integer, 'null'], default: null, description: "Messages only, like `sender`, `status` and `ratings`."}
        sender: {type: [string, 'null'], default: null}
        status: {type: [string, 'null'], default: null}
        thread_hits: {type: [integer, 'null'], default: null, description: "How many hits of one thread this stands for, if more than one."}
        ratings:
          anyOf: [$ref: 'messages.yaml#/components/schemas/RatingTally', type: 'null']
          default: null
    SearchSection:
      type: object
      required: [hits, shown, total]
      properties:
        hits: {type: array, default: [], items: {$ref: '#/components/schemas/SearchHit'}}
        shown: {type: integer, default: 0}
        total: {type: integer, default: 0, description: "Matches before `limit`, the cursor and the folding of threads."}
    SearchReport:
      type: object
      required: [decisions, open_threads, work, people, files, messages, relaxed, channels_searched, next_cursor,
        computed_at, mode_used, semantic_coverage, notice]
      properties:
        decisions: {$ref: '#/components/schemas/SearchSection'}
        open_threads: {$ref: '#/components/schemas/SearchSection'}
        work: {$ref: '#/components/schemas/SearchSection'}
        people: {$ref: '#/components/schemas/SearchSection'}
        files: {$ref: '#/components/schemas/SearchSection'}
        messages: {$ref: '#/components/schemas/SearchSection'}
        relaxed: {type: boolean, default: false, description: Even the best match by words lacks one of the terms.}
        channels_searched: {type: integer, default: 0, description: "The caller's channels, whatever the filter."}
        next_cursor: {type: [string, 'null'], default: null, description: Only with `sort=recent` and a `kind`.}
        computed_at: {type: number, default: 0}
        mode_used: {type: string, default: lexical, description: "`lexical`, `fused` or `semantic`."}
        semantic_coverage: {type: [number, 'null'], default: null, description: "The share of documents that have vectors, or null if search by meaning is off."}
        notice: {type: [string, 'null'], default: null, description: Why the search was narrower than asked. Show it.}
      examples:
        - decisions: {hits: [], shown: 0, total: 0}
          open_threads: {hits: [], shown: 0, total: 0}
          work: {hits: [], shown: 0, total: 0}
          people: {hits: [], shown: 0, total: 0}
          files: {hits: [], shown: 0, total: 0}
          messages:
            hits:
              - {kind: message, channel: design, ref: 01JB2X5N7Q8R9S0T1V2W3X4Y5Z, title: '', created_at: 1790000000.0,
                snippet: The rollout is on Monday, highlights: [[4, 7]], seq: 3, sender: ana, status: fyi,
                thread_hits: null, ratings: {up: 1, down: 0, mine: 0}}
            shown: 1
            total: 1
          relaxed: true
          channels_searched: 2
          next_cursor: null
          computed_at: 1790000060.0
          mode_used: lexical
          semantic_coverage: null
          notice: null
    SearchRebuild:
      type: object
      required: [rebuilt, docs]
      properties:
        rebuilt: {type: boolean}
        docs: {type: object, additionalProperties: {type: integer}, description: Documents of each of the six kinds.}
      examples:
        - {rebuilt: true, docs: {message: 11, decision: 1, claim: 1, work: 0, file: 2, agent: 1}}
    SearchDrift:
      type: object
      required: [docs, expected_messages, message_drift]
      properties:
        docs: {type: object, additionalProperties: {type: integer}, description: Documents of each kind that has any.}
        expected_messages: {type: integer, description: Rows of the log that are not retracted.}
        message_drift: {type: integer, description: "Expected minus indexed. Unless it is 0, rebuild."}
      examples:
        - {docs: {message: 11, file: 2}, expected_messages: 11, message_drift: 0}
