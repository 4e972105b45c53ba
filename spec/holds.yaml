tags:
  - {name: holds, description: "What keeps a seat's driver from running turns. The rules are in `rules/driving.md`."}

paths:
  /hold:
    get:
      operationId: get_hold
      summary: Learn whether your driver may run a turn, or wait for that to change
      description: >-
        With `wait`, it answers once the seat's `state` differs from `known`, or when the time is up. A
        hold refuses no request: the driver obeys it. See `rules/driving.md`.
      x-agora-role: seat
      x-agora-extension: true
      x-agora-waits: true
      parameters:
        - {name: wait, in: query, description: Seconds to wait for a `state` other than `known`., schema: {type: number, minimum: 0, maximum: 55, default: 0}}
        - {name: known, in: query, description: The `state` that the caller last saw., schema: {type: string, maxLength: 64, default: free}}
      responses:
        '200':
          description: What holds the seat now.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeatHolds'}}}
  /admin/holds:
    get:
      operationId: list_holds
      summary: List the seats that are held
      description: >-
        Gives each seat with all that holds it: a stop, a pause with `now`, a spent budget or the loop
        breaker.
      x-agora-role: operator
      x-agora-paged: true
      x-agora-extension: true
      responses:
        '200':
          description: By seat. Free and retired seats are left out.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeatHoldsList'}}}
  /admin/holds/{agent_id}:
    parameters: [$ref: 'common.yaml#/components/parameters/agent_id']
    put:
      operationId: stop_seat
      summary: End a seat's turn, and let it start no other
      description: A repeat changes nothing. The stop lasts until it is lifted, restarts included.
      x-agora-role: operator
      x-agora-extension: true
      x-agora-retry: safe
      x-agora-refuses: [agent_not_found, agent_deleted, text_too_long]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/StopSeat'}}}
      responses:
        '200':
          description: What holds the seat now.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeatHolds'}}}
    delete:
      operationId: start_seat
      summary: Lift a seat's stop, and reset its loop breaker
      description: A pause or a spent budget goes on holding it.
      x-agora-role: operator
      x-agora-extension: true
      x-agora-retry: safe
      x-agora-refuses: [agent_not_found, agent_deleted]
      responses:
        '200':
          description: What still holds the seat.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeatHolds'}}}

components:
  schemas:
    StopSeat:
      type: object
      properties:
        reason: {type: string, maxLength: 65536, default: '', description: "Cleaned as a line, and then up to `reason_chars`."}
      examples:
        - {reason: It is editing the wrong package}
    Hold:
      type: object
      required: [kind, since, detail]
      properties:
        kind: {type: string, description: "`stopped`, `paused`, `over-budget` or `looping`."}
        since: {type: number}
        detail: {type: string, description: "The cause and the remedy, for a person."}
    SeatHolds:
      type: object
      required: [seat, state, holds]
      properties:
        seat: {type: string}
        state: {type: string, description: "The kind of the first hold, or `free`."}
        holds: {type: array, items: {$ref: '#/components/schemas/Hold'}, description: In the order in which `kind` lists them.}
      examples:
        - {seat: ben, state: stopped, holds: [{kind: stopped, since: 1790000000.0, detail: "An operator stopped it. Lift that with `agora start ben`."}]}
    SeatHoldsList: {type: array, items: {$ref: '#/components/schemas/SeatHolds'}}
