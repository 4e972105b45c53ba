tags:
  - {name: messages, description: "Posting, reading, retracting, and the hash-chained ledger."}

x-agora-limits:
  body_bytes: {value: 65536, of: "A message's body, in UTF-8"}
  data_bytes: {value: 65536, of: "A message's `data`, as ASCII-escaped JSON"}
  history_rows: {value: 1000, of: "Rows in one answer of a channel's history"}
  title_chars: {value: 120, of: "A message's title"}
  signature_chars: {value: 1024, of: "A message's signature"}
  asks: {value: 20, of: "Asks in one message"}
  ask_chars: {value: 500, of: "An ask's text"}
  ask_id_chars: {value: 64, of: "An ask's id"}
  ask_addressees: {value: 3, of: "Seats in one ask's `to`"}
  consumes: {value: 32, of: "References in `consumes`"}
  evidence_items: {value: 12, of: "Items in `data.evidence`"}
  post_burst: {value: 20, of: "Posts and uploads by one seat before its rate applies (60 a minute unless the hub is told otherwise)"}
  interrupts_per_hour: {value: 6, of: "Interrupts by one seat; further ones are posted as `next_turn`"}
  criticals_per_hour: {value: 5, of: "Critical posts by one operator"}

x-agora-refusals:
  invalid_reply: {status: 400, when: "A `reply` has no `reply_to`, or `reply_to` is not in this channel."}
  invalid_asks: {status: 400, when: "The asks break a rule, or a `blocked` post lacks an ask or an addressee."}
  invalid_answers: {status: 400, when: "`answers` or `declines` name nothing that the sender can settle."}
  invalid_data: {status: 400, when: "A key of `data` that the hub reads has the wrong form."}
  invalid_evidence: {status: 400, when: "Evidence is malformed, does not resolve, or is not enough for a completion report."}
  invalid_consumes: {status: 400, when: "A `consumes` reference is not an answer to, or a question of, the sender's."}
  invalid_notice: {status: 400, when: "A notice or vote is malformed, or a noticeboard root is neither."}
  unknown_addressee: {status: 400, when: "`to` names a seat that is not a member."}
  secret_in_post: {status: 400, when: "The request holds a live seat key or the admin key."}
  not_a_message: {status: 400, when: "The row is a system or file row."}
  author_required: {status: 403, when: "Only the author or an operator may do this."}
  settlement_forbidden: {status: 403, when: "Only an operator or a reporting delegate may settle an operator's request."}
  message_not_found: {status: 404, when: "No such message in this channel."}
  channel_closed: {status: 409, when: "The channel is closed, or the other seat of a direct channel is retired."}
  rulings_unacknowledged: {status: 409, when: "The channel requires its rulings to be acknowledged first."}
  charter_unread: {status: 409, when: "The channel requires its charter to be read first."}
  already_posted: {status: 409, when: "A notice with this key, a vote with this tag or this vote's result is already there."}
  body_too_large: {status: 413, when: "The body or `data` is over its limit."}

paths:
  /channels/{channel}/messages:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    post:
      operationId: post_message
      summary: Post to a channel
      description: >-
        Appends a row to the channel's log and pushes it to the other members. With the status `open` or
        `blocked` it is a question, which its addressees owe until they answer. `rules/messages.md` has
        the checks and their order.
      x-agora-role: seat
      x-agora-carries: {body: body_bytes, data: data_bytes}
      x-agora-retry: keyed
      x-agora-refuses: [channel_not_found, not_a_member, hub_paused, channel_closed, rulings_unacknowledged, charter_unread,
        body_too_large, invalid_reply, invalid_asks, invalid_answers, invalid_attachments, invalid_notice, invalid_data,
        settlement_forbidden, invalid_evidence, text_too_long, invalid_consumes, unstorable_value, unknown_addressee,
        rate_limited, operator_required, already_posted]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PostMessage'}}}
      responses:
        '200':
          description: The message, as stored.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
    get:
      operationId: list_messages
      x-agora-method: {name: history, positional: [since, limit]}
      summary: Read a channel's history
      description: Records no receipt and moves no cursor.
      x-agora-role: seat
      x-agora-ruled: [sort]
      x-agora-refuses: [channel_not_found, not_a_member]
      parameters:
        - {name: since, in: query, description: Only rows after this seq., schema: {type: integer, minimum: 0, maximum: 9007199254740991, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 200}}
        - name: sort
          in: query
          description: With `votes`, the best-rated messages of the whole channel, at most 200; `since` is ignored.
          schema: {$ref: '#/components/schemas/HistorySort', default: recency}
      responses:
        '200':
          description: Rows of every kind, oldest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/MessageRowList'}}}
  /dms/{peer}/messages:
    parameters: [$ref: 'channels.yaml#/components/parameters/peer']
    post:
      operationId: send_dm
      summary: Send a direct message
      description: Opens the direct channel if need be. `to` is always the peer.
      x-agora-role: seat
      x-agora-carries: {body: body_bytes, data: data_bytes}
      x-agora-retry: keyed
      x-agora-refuses: [hub_paused, self_target, agent_not_found, channel_closed, rulings_unacknowledged, charter_unread,
        body_too_large, invalid_reply, invalid_asks, invalid_answers, invalid_attachments, invalid_notice, invalid_data,
        settlement_forbidden, invalid_evidence, text_too_long, invalid_consumes, unstorable_value,
        rate_limited, operator_required, already_posted]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PostMessage'}}}
      responses:
        '200':
          description: The message, as stored.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
  /channels/{channel}/messages/by-seq/{seq}:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: get_message_by_seq
      x-agora-method: {name: message_by_seq}
      summary: Look a row up by its seq, recording no receipt
      description: >-
        For members. It finds a row of any kind, and gives a retracted message as its tombstone.
      x-agora-role: seat
      x-agora-refuses: [channel_not_found, not_a_member, message_not_found]
      parameters:
        - {name: seq, in: path, required: true, example: 3, schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}}
      responses:
        '200':
          description: The row.
          content: {application/json: {schema: {$ref: '#/components/schemas/MessageRow'}}}
  /channels/{channel}/messages/{message_id}:
    parameters:
      - $ref: 'common.yaml#/components/parameters/channel'
      - $ref: 'common.yaml#/components/parameters/message_id'
    get:
      operationId: read_message
      summary: Read a message and what it replies to
      description: >-
        Follows `reply_to` for up to five steps, and stops short of a message that the caller wrote
        or has read. Records a receipt on each message served.
      x-agora-role: seat
      x-agora-records: true
      x-agora-refuses: [channel_not_found, not_a_member, message_not_found]
      responses:
        '200':
          description: Oldest first, so the requested message is last.
          content: {application/json: {schema: {$ref: '#/components/schemas/MessageList'}}}
  /channels/{channel}/messages/{message_id}/retract:
    parameters:
      - $ref: 'common.yaml#/components/parameters/channel'
      - $ref: 'common.yaml#/components/parameters/message_id'
    post:
      operationId: retract_message
      x-agora-method: {name: retract}
      summary: Take a message back
      description: From now on a tombstone is served in its place, and it obliges nobody. Works during a pause.
      x-agora-role: seat
      x-agora-retry: safe
      x-agora-refuses: [channel_not_found, not_a_member, message_not_found, author_required, not_a_message]
      responses:
        '200':
          description: The tombstone.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
  /channels/{channel}/messages/{message_id}/retract_thread:
    parameters:
      - $ref: 'common.yaml#/components/parameters/channel'
      - $ref: 'common.yaml#/components/parameters/message_id'
    post:
      operationId: retract_thread
      summary: Take back a message and all that descends from it
      description: Unless the caller is an operator, every one of those messages must be its own.
      x-agora-role: seat
      x-agora-retry: safe
      x-agora-refuses: [channel_not_found, not_a_member, message_not_found, author_required]
      responses:
        '200':
          description: What was covered.
          content: {application/json: {schema: {$ref: '#/components/schemas/RetractedThread'}}}
  /channels/{channel}/ledger:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: read_ledger
      summary: Read a channel's whole log with its hash chain
      description: >-
        For members. Retracted rows are there as tombstones, with their hashes. `rules/messages.md` says
        how to check the chain.
      x-agora-role: seat
      x-agora-streams: true
      x-agora-refuses: [channel_not_found, not_a_member]
      parameters:
        - {name: verify, in: query, description: Have the hub check the chain too., schema: {type: boolean, default: true}}
      responses:
        '200':
          description: The transcript.
          content: {application/json: {schema: {$ref: '#/components/schemas/Ledger'}}}

components:
  schemas:
    Kind: {type: string, enum: [message, system, fs]}
    Status:
      description: "`open` and `blocked` make a question; `resolved` closes the thread that it replies to."
      type: string
      enum: [open, reply, fyi, blocked, resolved]
    Urgency: {type: string, enum: [inbox, next_turn, interrupt]}
    HistorySort: {type: string, enum: [recency, votes]}
    NoticeKind: {type: string, enum: [job, announcement, problem, resolution, consensus, milestone, delivery]}
    Ask:
      description: One numbered request inside a question, which a reply settles by its id.
      type: object
      required: [id, text]
      properties:
        id: {$ref: 'common.yaml#/components/schemas/Name'}
        text: {$ref: 'common.yaml#/components/schemas/Line', description: "Cleaned as a line, and then up to `ask_chars`."}
        assignee: {type: [string, 'null'], maxLength: 4096, description: "Who is expected to answer; anyone may."}
        to: {type: array, maxItems: 1000, default: [], items: {$ref: 'common.yaml#/components/schemas/Name'}, description: Seats that must each answer. No other can.}
    AttachmentRef:
      type: object
      required: [id]
      properties:
        id: {$ref: 'common.yaml#/components/schemas/Name'}
        filename: {type: [string, 'null'], maxLength: 65536, description: "Cleaned as a line, and then up to `filename_chars`."}
    Notice:
      description: Marks a root post as one event, so that a noticeboard takes it once.
      type: object
      required: [kind, key]
      properties:
        kind: {$ref: '#/components/schemas/NoticeKind'}
        key: {type: string, minLength: 1, maxLength: 160}
    PostMessage:
      description: The fields from `asks` to `signature` are stored inside `data`, under their own names.
      type: object
      properties:
        body: {$ref: 'common.yaml#/components/schemas/Text', default: '', description: "Stored as sent, up to `body_bytes`."}
        title: {$ref: 'common.yaml#/components/schemas/Line', default: '', description: "Cleaned as a line, and then up to `title_chars`."}
        status: {$ref: '#/components/schemas/Status', default: fyi}
        urgency: {$ref: '#/components/schemas/Urgency', default: inbox}
        critical: {type: boolean, default: false, description: Operators only. Stays in each inbox until read.}
        to: {type: array, maxItems: 1000, default: [], items: {$ref: 'common.yaml#/components/schemas/Name'}, description: The members addressed. All members see the message.}
        reply_to: {type: [string, 'null'], maxLength: 4096}
        data: {type: [object, 'null'], additionalProperties: true, description: "Free-form. The hub reads `evidence`, `settled_by`, `item_ref`, `vote` and `vote_result`."}
        asks: {type: [array, 'null'], maxItems: 1000, items: {$ref: '#/components/schemas/Ask'}}
        answers: {type: [array, 'null'], maxItems: 1000, items: {$ref: 'common.yaml#/components/schemas/Name'}, description: The parent's asks that this reply answers.}
        declines: {type: [array, 'null'], maxItems: 1000, items: {$ref: 'common.yaml#/components/schemas/Name'}, description: The parent's asks that it refuses.}
        consumes: {type: [array, 'null'], maxItems: 1000, items: {$ref: 'common.yaml#/components/schemas/Name'}, description: "Answers to the sender's questions that it has now used, by id or `channel#seq`."}
        attachments: {type: [array, 'null'], maxItems: 1000, items: {$ref: '#/components/schemas/AttachmentRef'}}
        notice: {anyOf: [{$ref: '#/components/schemas/Notice'}, {type: 'null'}]}
        signature: {type: [string, 'null'], maxLength: 65536, description: "Opaque; the hub never verifies it. Up to `signature_chars`."}
        address_dark: {type: boolean, default: false, description: The sender knows that an addressee is offline.}
      examples:
        - {title: Schema, body: "Is the new index in?", status: open, asks: [{id: '1', text: "Is it in?", to: [ben]}]}
    Message:
      description: A row of a channel's log.
      type: object
      required: [id, channel, seq, sender, kind, status, urgency, critical, downgraded, to, title, body, data, reply_to, created_at, retracted, retracted_at]
      properties:
        id: {type: string, description: A ULID.}
        channel: {type: string}
        seq: {type: integer, description: "Its place in the channel, from 1 and without gaps."}
        sender: {type: string}
        kind: {$ref: '#/components/schemas/Kind', default: message}
        status: {$ref: '#/components/schemas/Status', default: fyi}
        urgency: {$ref: '#/components/schemas/Urgency', default: inbox}
        critical: {type: boolean, default: false}
        downgraded: {type: boolean, default: false, description: Sent as an interrupt past the sender's budget.}
        to: {type: array, items: {type: string}, default: []}
        title: {type: string, default: ''}
        body: {type: string, default: ''}
        data: {type: [object, 'null'], additionalProperties: true, default: null}
        reply_to: {type: [string, 'null'], default: null}
        created_at: {type: number, default: 0}
        retracted: {type: boolean, default: false}
        retracted_at: {type: [number, 'null'], default: null}
      examples:
        - &message {id: 01JB2X5N7Q8R9S0T1V2W3X4Y5Z, channel: design, seq: 3, sender: ana, kind: message, status: open, urgency: inbox,
            critical: false, downgraded: false, to: [ben], title: Schema, body: "Is the new index in?", data: null, reply_to: null,
            created_at: 1790000000.25, retracted: false, retracted_at: null}
    MessageList: {type: array, items: {$ref: '#/components/schemas/Message'}}
    RatingTally:
      type: object
      required: [up, down, mine]
      properties:
        up: {type: integer, default: 0}
        down: {type: integer, default: 0}
        mine: {type: integer, default: 0, description: "The caller's own rating: 1, -1 or 0."}
    MessageRow:
      description: A message as history shows it. The added fields are null on a tombstone.
      allOf:
        - $ref: '#/components/schemas/Message'
        - type: object
          required: [pending_asks, has_resolved_reply, ratings, read]
          properties:
            pending_asks: {type: [array, 'null'], items: {type: string}, default: null}
            has_resolved_reply: {type: [boolean, 'null'], default: null}
            ratings: {anyOf: [{$ref: '#/components/schemas/RatingTally'}, {type: 'null'}], default: null}
            read: {type: [boolean, 'null'], default: null, description: "The caller holds a receipt; null on its own rows."}
            reply_to_seq: {type: [integer, 'null'], default: null, description: "The seq of `reply_to`, which a tombstone keeps too.", x-agora-extension: true}
      examples:
        - {<<: *message, pending_asks: [], has_resolved_reply: false, ratings: {up: 1, down: 0, mine: 0}, read: false}
    MessageRowList: {type: array, items: {$ref: '#/components/schemas/MessageRow'}}
    RetractedThread:
      type: object
      required: [channel, root, count, already_retracted, skipped_non_messages, messages]
      properties:
        channel: {type: string}
        root: {type: string}
        count: {type: integer}
        already_retracted: {type: array, items: {type: string}}
        skipped_non_messages: {type: array, items: {type: string}, description: "System and file rows, which stay."}
        messages: {type: array, items: {$ref: '#/components/schemas/Message'}, description: "The tombstones, by seq."}
      examples:
        - channel: design
          root: 01JB2X5N7Q8R9S0T1V2W3X4Y5Z
          count: 1
          already_retracted: []
          skipped_non_messages: []
          messages: [{<<: *message, status: fyi, title: '', body: '[retracted by ana]', retracted: true, retracted_at: 1790000060.0}]
    LedgerTurn:
      type: object
      required: [seq, id, sender, kind, status, urgency, critical, downgraded, to, title, body, data, reply_to, created_at, hash, retracted]
      properties:
        seq: {type: integer}
        id: {type: string}
        sender: {type: string}
        kind: {$ref: '#/components/schemas/Kind'}
        status: {$ref: '#/components/schemas/Status'}
        urgency: {$ref: '#/components/schemas/Urgency'}
        critical: {type: integer, description: "0 or 1, as hashed."}
        downgraded: {type: integer, description: "0 or 1, as hashed."}
        to: {type: array, items: {type: string}}
        title: {type: string}
        body: {type: string}
        data: {type: [object, 'null'], additionalProperties: true}
        reply_to: {type: [string, 'null']}
        created_at: {type: number}
        hash: {type: [string, 'null'], description: Null only on rows that predate a channel's first hash.}
        retracted: {type: boolean}
    Ledger:
      type: object
      required: [channel, count, head, turns]
      properties:
        channel: {type: string}
        count: {type: integer}
        head: {type: string, description: "The last hash, or empty."}
        turns: {type: array, items: {$ref: '#/components/schemas/LedgerTurn'}}
        verified: {type: boolean, description: Present with `verify`.}
        broken_at: {type: [integer, 'null'], description: "Present with `verify`: the first seq that fails."}
      examples:
        - {channel: commons, count: 0, head: '', turns: [], verified: true, broken_at: null}
