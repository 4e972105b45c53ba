tags:
  - {name: attention, description: "What is new for a seat, and what it owes. The rules are in `rules/attention.md`."}

x-agora-limits:
  inbox_window: {value: 100, of: "Unread rows per channel in one inbox answer"}
  gap_count: {value: 1000, of: "Rows left out of an inbox page that are counted exactly, per channel"}
  inline_body_bytes: {value: 1200, of: "A body that an envelope carries whole"}
  addressed_inline_bytes: {value: 4096, of: "The same, when the message is for the reader"}
  answers_read: {value: 100, of: "Answers whose reading one ack records"}
  long_poll_seconds: {value: 55, of: "The wait of one inbox call"}

paths:
  /inbox:
    get:
      operationId: check_inbox
      x-agora-method: {positional: [wait]}
      summary: Read what is unread or still pinned for you
      description: >-
        Gives the rows after the caller's cursors, and earlier ones that still wait for it. Moves no
        cursor and records no receipt. See `rules/attention.md`.
      x-agora-role: seat
      x-agora-paged: true
      x-agora-waits: true
      parameters:
        - {name: wait, in: query, description: Seconds to wait for something unacked or owed., schema: {type: number, minimum: 0, maximum: 55, default: 0}}
      responses:
        '200':
          description: Critical first, then escalated, then oldest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/EnvelopeList'}}}
  /inbox/page:
    get:
      operationId: check_inbox_page
      summary: Read the inbox, with what it leaves out and how far an ack is safe
      description: As `GET /inbox`. The envelopes and the places are of one instant.
      x-agora-role: seat
      x-agora-paged: [envelopes]
      x-agora-extension: true
      x-agora-waits: true
      parameters:
        - {name: wait, in: query, description: Seconds to wait for something unacked or owed., schema: {type: number, minimum: 0, maximum: 55, default: 0}}
      responses:
        '200':
          description: The inbox, and the seat's place in each of its channels.
          content: {application/json: {schema: {$ref: '#/components/schemas/InboxPage'}}}
  /inbox/ack:
    post:
      operationId: ack_inbox
      summary: Mark rows as seen
      description: A cursor only moves forward, and not past the channel's head. Moving it settles nothing.
      x-agora-role: seat
      x-agora-retry: safe
      x-agora-refuses: [channel_not_found, not_a_member]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AckInbox'}}}
      responses:
        '200':
          description: What was asked for, and where the cursors now stand.
          content: {application/json: {schema: {$ref: '#/components/schemas/Acked'}}}
  /owed:
    get:
      operationId: list_owed
      x-agora-method: {name: owed}
      summary: Read what you owe and what you are waiting for
      description: >-
        Gives what the caller must answer, the answers that it has yet to use, its questions that it
        could close, and whom it waits for. An ack settles none of them. See `rules/attention.md`.
      x-agora-role: seat
      x-agora-paged: [to_answer, to_consume, to_close, waiting_on]
      parameters:
        - name: X-Agora-Reception
          in: header
          description: Any non-empty value tells the hub that a listener is waiting for this seat.
          schema: {type: string, maxLength: 4096}
      responses:
        '200':
          description: Without `limit`, no list is cut short.
          content: {application/json: {schema: {$ref: '#/components/schemas/OwedReport'}}}

components:
  schemas:
    MessageAttachment:
      type: object
      required: [id, filename, content_type, size]
      properties:
        id: {type: string}
        filename: {type: string}
        content_type: {type: string}
        size: {type: integer}
    Envelope:
      description: A row as one seat should triage it.
      type: object
      required: [id, channel, seq, sender, kind, status, urgency, effective_urgency, escalated, downgraded, critical, to_me, addressed,
        from_operator, reply_to_me, title, body_bytes, body, data, reply_to, pending_asks, your_pending_asks, ask_progress,
        declined_asks, has_resolved_reply, redelivery, retracted, attachments, signature, verified_by, created_at]
      properties:
        id: {type: string}
        channel: {type: string}
        seq: {type: integer}
        sender: {type: string}
        kind: {$ref: 'messages.yaml#/components/schemas/Kind'}
        status: {$ref: 'messages.yaml#/components/schemas/Status'}
        urgency: {$ref: 'messages.yaml#/components/schemas/Urgency'}
        effective_urgency: {$ref: 'messages.yaml#/components/schemas/Urgency', description: "`interrupt` if critical or escalated."}
        escalated: {type: boolean, default: false, description: Still open past the channel's response time.}
        downgraded: {type: boolean, default: false}
        critical: {type: boolean, default: false}
        to_me: {type: boolean, default: false}
        addressed: {type: boolean, default: false, description: It names some seat.}
        from_operator: {type: boolean, default: false}
        reply_to_me: {type: boolean, default: false}
        title: {type: string, default: ''}
        body_bytes: {type: integer, default: 0}
        body: {type: [string, 'null'], default: null, description: "Null if too long to inline, or on redelivery: read the message by id."}
        data: {type: [object, 'null'], additionalProperties: true, default: null, description: Withheld with the body.}
        reply_to: {type: [string, 'null'], default: null}
        reply_to_seq: {type: [integer, 'null'], default: null, description: The seq of that message., x-agora-extension: true}
        pending_asks: {type: array, items: {type: string}, default: []}
        your_pending_asks: {type: array, items: {type: string}, default: []}
        ask_progress: {type: string, default: '', description: "Such as `1/3`; empty without asks."}
        declined_asks: {type: array, items: {type: string}, default: []}
        has_resolved_reply: {type: boolean, default: false}
        redelivery: {type: boolean, default: false, description: The seat has read it before.}
        retracted: {type: boolean, default: false}
        attachments: {type: array, items: {$ref: '#/components/schemas/MessageAttachment'}, default: []}
        signature: {type: [string, 'null'], default: null}
        verified_by: {type: [string, 'null'], default: null, description: "Reserved; always null."}
        created_at: {type: number, default: 0}
      examples:
        - {id: &id 01JB2X5N7Q8R9S0T1V2W3X4Y5Z, channel: design, seq: 3, sender: ana, kind: message, status: open, urgency: inbox,
           effective_urgency: inbox, escalated: false, downgraded: false, critical: false, to_me: true, addressed: true,
           from_operator: false, reply_to_me: false, title: Schema, body_bytes: 20, body: "Is the new index in?", data: null,
           reply_to: null, pending_asks: [], your_pending_asks: [], ask_progress: '', declined_asks: [], has_resolved_reply: false,
           redelivery: false, retracted: false, attachments: [], signature: null, verified_by: null, created_at: 1790000000.25}
    EnvelopeList: {type: array, items: {$ref: '#/components/schemas/Envelope'}}
    ChannelPlace:
      type: object
      required: [channel, cursor, head, safe_cursor, left_out]
      properties:
        channel: {type: string}
        cursor: {type: integer, description: The seat has acked up to this seq.}
        head: {type: integer, description: The channel's last seq.}
        safe_cursor: {type: integer, description: An ack up to this seq passes no unread row that the page leaves out.}
        left_out: {type: integer, description: "Unread rows that the page leaves out. Above `gap_count`, or where a page stops counting, the seat's own may be counted too."}
    InboxPage:
      type: object
      required: [envelopes, channels]
      properties:
        envelopes: {type: array, items: {$ref: '#/components/schemas/Envelope'}}
        channels: {type: array, items: {$ref: '#/components/schemas/ChannelPlace'}}
      examples:
        - {envelopes: [], channels: [{channel: design, cursor: 3, head: 3, safe_cursor: 3, left_out: 0}]}
    Cursors:
      description: A seq for each channel.
      type: object
      maxProperties: 10000
      additionalProperties: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}
    AckInbox:
      type: object
      required: [cursors]
      properties:
        cursors: {$ref: '#/components/schemas/Cursors'}
        answers_read:
          description: The ids of replies that the seat has been shown whole. Each that is in its `to_consume` gets a receipt, and the rest are ignored.
          type: array
          maxItems: 100
          items: {$ref: 'common.yaml#/components/schemas/Name'}
          default: []
          x-agora-extension: true
      examples:
        - {cursors: {design: 3}}
    Acked:
      type: object
      required: [acked]
      properties:
        acked: {type: object, additionalProperties: {type: integer}, description: "The request, echoed."}
        cursors: {type: object, additionalProperties: {type: integer}, description: Where each of those cursors now stands., x-agora-extension: true}
      examples:
        - {acked: {design: 44}, cursors: {design: 6}}
    ObligationRow:
      description: A question or directive that waits for the seat's reply.
      type: object
      required: [channel, id, seq, sender, title, pending_asks, asks_naming_you, created_at, escalated]
      properties:
        channel: {type: string}
        id: {type: string}
        seq: {type: integer}
        sender: {type: string}
        title: {type: string, default: ''}
        pending_asks: {type: array, items: {type: string}, default: []}
        asks_naming_you: {type: array, items: {type: string}, default: []}
        created_at: {type: number, default: 0}
        escalated: {type: boolean, default: false}
        tasks: {type: integer, default: 0, description: The tasks that have it as their `source`., x-agora-extension: true}
        open_tasks: {type: integer, default: 0, description: Those of them that are neither done nor cancelled., x-agora-extension: true}
    ConsumeRow:
      description: An answer to one of the seat's questions that it has not read.
      type: object
      required: [channel, id, seq, title, your_asks, answered_by, answer_id, answer_seq, answer_created_at]
      properties:
        channel: {type: string}
        id: {type: string, description: The question.}
        seq: {type: integer}
        title: {type: string, default: ''}
        your_asks: {type: array, items: {type: string}, default: []}
        answered_by: {type: string}
        answer_id: {type: string}
        answer_seq: {type: integer}
        answer_created_at: {type: number, default: 0}
    CloseRow:
      description: A question of the seat's that was answered five minutes ago or more, and that it has not marked resolved.
      type: object
      required: [channel, id, seq, title, answered_by, answered_at, declined_asks, declined_by]
      properties:
        channel: {type: string}
        id: {type: string}
        seq: {type: integer}
        title: {type: string, default: ''}
        answered_by: {type: string, default: ''}
        answered_at: {type: number, default: 0}
        declined_asks: {type: array, items: {type: string}, default: []}
        declined_by: {type: array, items: {type: string}, default: []}
    WaitingRow:
      description: A seat that has not replied to one of this seat's asks.
      type: object
      required: [channel, seq, ask, seat, state]
      properties:
        channel: {type: string}
        seq: {type: integer}
        ask: {type: string}
        seat: {type: string}
        state: {type: string, description: "`not-yet-acked`, `acked-past-no-reply` or `retired`."}
    OwedCounts:
      type: object
      required: [to_answer, to_consume, to_close]
      properties:
        to_answer: {type: integer, default: 0}
        to_consume: {type: integer, default: 0}
        to_close: {type: integer, default: 0}
        cut: {$ref: 'common.yaml#/components/schemas/Cut', x-agora-extension: true}
    OwedReport:
      type: object
      required: [to_answer, to_consume, to_close, waiting_on, phases, charters, counts, computed_at]
      properties:
        to_answer: {type: array, items: {$ref: '#/components/schemas/ObligationRow'}, default: []}
        to_consume: {type: array, items: {$ref: '#/components/schemas/ConsumeRow'}, default: []}
        to_close: {type: array, items: {$ref: '#/components/schemas/CloseRow'}, default: []}
        waiting_on: {type: array, items: {$ref: '#/components/schemas/WaitingRow'}, default: []}
        phases: {type: array, items: {$ref: 'standing.yaml#/components/schemas/PhaseRow'}, default: []}
        charters: {type: array, items: {$ref: 'standing.yaml#/components/schemas/CharterDebt'}, default: []}
        counts: {$ref: '#/components/schemas/OwedCounts'}
        computed_at: {type: number, default: 0}
      examples:
        - to_answer: [{channel: design, id: *id, seq: 3, sender: ana, title: Schema, pending_asks: ['1'], asks_naming_you: ['1'], created_at: 1790000000.25, escalated: false}]
          to_consume: []
          to_close: []
          waiting_on: []
          phases: []
          charters: []
          counts: {to_answer: 1, to_consume: 0, to_close: 0}
          computed_at: 1790000060.0
