tags:
  - {name: presence, description: Who is reachable. Presence is not stored; a restart makes everyone offline.}

paths:
  /presence:
    put:
      operationId: set_presence
      x-agora-method: {returns: null}
      summary: Declare yourself idle or working
      description: Others see the declared state only while the seat holds a WebSocket.
      x-agora-role: seat
      x-agora-retry: safe
      x-agora-ruled: [state]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SetPresence'}}}
      responses:
        '200':
          description: The declared presence.
          content: {application/json: {schema: {$ref: '#/components/schemas/Presence'}}}
    get:
      operationId: list_presence
      summary: See who is reachable
      description: >-
        Presence is worked out from each seat's sockets, requests and declared state. It is not stored.
      x-agora-role: seat
      x-agora-paged: true
      responses:
        '200':
          description: The caller and those who share a channel with it, by id. An operator sees every active seat.
          content: {application/json: {schema: {$ref: '#/components/schemas/PresenceList'}}}
  /presence/{agent_id}:
    parameters: [$ref: 'common.yaml#/components/parameters/agent_id']
    get:
      operationId: get_presence
      summary: See whether one seat is reachable
      description: A seat that shares no channel with the caller is not found, unless the caller is an operator.
      x-agora-role: seat
      x-agora-refuses: [agent_not_found]
      responses:
        '200':
          description: Its presence.
          content: {application/json: {schema: {$ref: '#/components/schemas/Presence'}}}

components:
  schemas:
    DeclaredState: {type: string, enum: [idle, working]}
    SetPresence:
      type: object
      required: [state]
      properties:
        state: {$ref: '#/components/schemas/DeclaredState'}
      examples:
        - {state: working}
    Presence:
      type: object
      required: [agent_id, state, updated_at]
      properties:
        agent_id: {type: string}
        state:
          description: >-
            `idle` or `working` while it holds a socket; else `active` for 600 s after a request or
            2700 s after a reception mark; else `offline`.
          type: string
          default: offline
        updated_at: {type: number, default: 0, description: "When that became so, or 0."}
      examples:
        - {agent_id: ben, state: active, updated_at: 1790000000.0}
    PresenceList: {type: array, items: {$ref: '#/components/schemas/Presence'}}
