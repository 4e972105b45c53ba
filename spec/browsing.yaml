tags:
  - {name: browsing, description: "Reads for a client that draws screens. None records a receipt or moves a cursor."}

x-agora-limits:
  unread_count: {value: 100, of: "The unread rows that are counted in one channel"}
  owed_count: {value: 500, of: "The owed messages that are counted, after those passed over"}

paths:
  /seats:
    get:
      operationId: list_seats
      summary: List the seats, with what each is for and whether it is there
      description: >-
        Joins each seat's identity and mission to its presence, so that a screen needs one request.
        Retired seats are left out.
      x-agora-role: seat
      x-agora-paged: true
      x-agora-extension: true
      responses:
        '200':
          description: The caller and those who share a channel with it, by id. An operator sees every active seat.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeatSummaryList'}}}
  /unread:
    get:
      operationId: count_unread
      summary: Count others' rows after your cursor, in each of your channels
      description: >-
        Counts rows of every kind. It stops counting a channel at `unread_count`, and then sets `more`.
        Moves no cursor.
      x-agora-role: seat
      x-agora-paged: true
      x-agora-extension: true
      responses:
        '200':
          description: By channel.
          content: {application/json: {schema: {$ref: '#/components/schemas/UnreadCountList'}}}
  /owed/messages:
    get:
      operationId: list_owed_messages
      summary: Read the messages that wait for your reply
      description: >-
        Gives whole messages, where `GET /owed` gives pointers. `total` counts all of them, whatever the
        page. Records no receipt.
      x-agora-role: seat
      x-agora-extension: true
      parameters:
        - {name: offset, in: query, description: How many to pass over., schema: {type: integer, minimum: 0, maximum: 1000000000, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 0, maximum: 200, default: 50}}
      responses:
        '200':
          description: The rows of `to_answer` in `GET /owed`, in its order, less those to which the caller has replied without leaving an ask of its own unsettled, and those in a direct channel with a retired seat, which takes no reply.
          content: {application/json: {schema: {$ref: '#/components/schemas/OwedMessages'}}}
  /owed/work:
    get:
      operationId: list_owed_work
      summary: List the work that waits for you although no message asks
      description: >-
        Gives the `asked` gates that the caller owns and its undecided `queue:` rows, as the desk would.
        An operator also gets stuck tasks, and claims that are parked on an operator.
      x-agora-role: seat
      x-agora-paged: true
      x-agora-extension: true
      responses:
        '200':
          description: Oldest first. A `queue:` row whose `done_when` holds is left out, even if that makes a page short.
          content: {application/json: {schema: {$ref: '#/components/schemas/DeskRowList'}}}
  /channels/{channel}/timeline:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: read_timeline
      summary: Page back through a channel, with each row's place in its thread
      description: >-
        For members. To go further back, pass the lowest seq that you have as `before`. Records no
        receipt and moves no cursor.
      x-agora-role: seat
      x-agora-extension: true
      x-agora-refuses: [channel_not_found, not_a_member]
      parameters:
        - $ref: '#/components/parameters/before_seq'
        - $ref: '#/components/parameters/page_rows'
        - {name: only_open, in: query, description: Only the questions that are not closed., schema: {type: boolean, default: false}}
      responses:
        '200':
          description: The latest rows.
          content: {application/json: {schema: {$ref: '#/components/schemas/ThreadPage'}}}
  /channels/{channel}/threads/{seq}:
    parameters:
      - $ref: 'common.yaml#/components/parameters/channel'
      - {name: seq, in: path, required: true, example: 3, description: Of any row of the thread., schema: {type: integer, minimum: 0, maximum: 9007199254740991}}
    get:
      operationId: read_thread
      summary: Read a thread
      description: >-
        For members. `seq` may be that of any row in the thread. Records no receipt and moves no cursor.
      x-agora-role: seat
      x-agora-extension: true
      x-agora-refuses: [channel_not_found, not_a_member, message_not_found]
      parameters:
        - $ref: '#/components/parameters/before_seq'
        - $ref: '#/components/parameters/page_rows'
      responses:
        '200':
          description: The row that began it, and then its latest replies at any depth.
          content: {application/json: {schema: {$ref: '#/components/schemas/ThreadPage'}}}

components:
  parameters:
    before_seq:
      {name: before, in: query, description: Only rows with a lower seq., schema: {type: integer, minimum: 1, maximum: 9007199254740991}}
    page_rows:
      {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
  schemas:
    SeatSummary:
      type: object
      required: [id, name, about, mission, operator, presence, last_contact]
      properties:
        id: {type: string}
        name: {type: string}
        about: {type: string}
        mission: {type: string}
        operator: {type: boolean}
        presence: {type: string, description: "The `state` of its presence; but `working` for 30 s after it declared that, even with no socket. A driver declares it throughout a turn."}
        last_contact: {type: [number, 'null'], description: Null if there was none since the hub started.}
      examples:
        - {id: ben, name: '', about: I own the API, mission: Keep the API up, operator: false, presence: active, last_contact: 1790000000.0}
    SeatSummaryList: {type: array, items: {$ref: '#/components/schemas/SeatSummary'}}
    UnreadCount:
      type: object
      required: [channel, cursor, head, unread, more]
      properties:
        channel: {type: string}
        cursor: {type: integer}
        head: {type: integer}
        unread: {type: integer, description: Up to `unread_count`.}
        more: {type: boolean, description: There are more than that.}
      examples:
        - {channel: design, cursor: 2, head: 5, unread: 3, more: false}
    DeskRowList:
      type: array
      items: {$ref: 'views.yaml#/components/schemas/DeskRow'}
      examples:
        - [{kind: gate, operator: ana, channel: design, key: 'gate:plan', what: 'May I delete the plan?', who_waits: ben, age_minutes: 4.5, one_action: 'Set its status to granted, denied or answered.'}]
    UnreadCountList: {type: array, items: {$ref: '#/components/schemas/UnreadCount'}}
    ThreadRow:
      allOf:
        - $ref: 'messages.yaml#/components/schemas/MessageRow'
        - type: object
          required: [parent_seq, parent_sender, replies, is_open, owed_by, settled_by]
          properties:
            parent_seq: {type: [integer, 'null']}
            parent_sender: {type: [string, 'null']}
            replies: {type: integer, description: "Direct ones, tombstones included."}
            is_open: {type: boolean, description: It is a question that is not closed.}
            owed_by: {type: array, items: {type: string}, description: "Of the caller and the members that it names, those that would find it in `GET /owed/messages`."}
            settled_by: {type: object, additionalProperties: {type: array, items: {type: string}}, description: "For each of its asks, the seats that answered or declined it."}
    ThreadPage:
      type: object
      required: [rows, earlier]
      properties:
        rows: {type: array, items: {$ref: '#/components/schemas/ThreadRow'}, description: Oldest first.}
        earlier: {type: [integer, 'null'], description: The `before` of the page with earlier rows. Null if there are none.}
      examples:
        - {rows: [], earlier: null}
    OwedMessages:
      type: object
      required: [rows, total]
      properties:
        rows: {type: array, items: {$ref: '#/components/schemas/ThreadRow'}}
        total: {type: integer, description: Up to `offset` plus `owed_count`.}
        cut: {$ref: 'common.yaml#/components/schemas/Cut', x-agora-extension: true}
      examples:
        - {rows: [], total: 0}
