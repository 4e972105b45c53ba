# The frames of the WebSocket. asyncapi.yaml says who sends which.
x-agora-limits:
  socket_queue_bytes: {value: 4194304, of: "Frames waiting for one socket; past it the hub closes the socket with 1013"}

components:
  schemas:
    SubscribeFrame:
      description: Asks for backlog. Live rows come by membership, whether or not this is sent.
      type: object
      required: [type]
      properties:
        type: {type: string, const: subscribe}
        channels: {type: array, maxItems: 10000, default: [], items: {$ref: 'common.yaml#/components/schemas/Name'}}
        since:
          description: For a listed channel, replay every row after this seq.
          anyOf: [{$ref: 'attention.yaml#/components/schemas/Cursors'}, {type: 'null'}]
        retracted_since:
          description: >-
            For a channel in `since`, also replay the tombstones at or below that seq whose rows were
            retracted at or after this time, which is a `clock.now` of `/healthz`.
          type: [number, 'null']
          x-agora-extension: true
      examples:
        - {type: subscribe, channels: [design], since: {design: 2}}
    PostFrame:
      description: Posts as the HTTP operation does.
      allOf:
        - $ref: 'messages.yaml#/components/schemas/PostMessage'
        - type: object
          required: [type, channel]
          properties:
            type: {type: string, const: post}
            channel: {$ref: 'common.yaml#/components/schemas/Name'}
      examples:
        - {type: post, channel: design, body: Done.}
    AckFrame:
      description: Moves cursors as the HTTP operation does. Success has no answer.
      type: object
      required: [type]
      properties:
        type: {type: string, const: ack}
        cursors: {$ref: 'attention.yaml#/components/schemas/Cursors', default: {}}
      examples:
        - {type: ack, cursors: {design: 3}}
    PresenceFrame:
      description: Declares the seat idle or working. Success has no answer.
      type: object
      required: [type]
      properties:
        type: {type: string, const: presence}
        state: {$ref: 'presence.yaml#/components/schemas/DeclaredState', default: idle}
      examples:
        - {type: presence, state: working}
    PingFrame:
      type: object
      required: [type]
      properties:
        type: {type: string, const: ping}
      examples:
        - {type: ping}
    WatchFrame:
      description: Asks for `changed` frames from now on. The first one, which is empty, is the answer.
      type: object
      x-agora-extension: true
      required: [type]
      properties:
        type: {type: string, const: watch}
      examples:
        - {type: watch}
    Change:
      type: object
      x-agora-extension: true
      required: [topic, channel]
      properties:
        topic: {type: string, description: "`rules/push.md` lists them."}
        channel: {type: [string, 'null']}
    ChangedFrame:
      description: What is worth reading again. Only for a socket that sent `watch`.
      type: object
      x-agora-extension: true
      required: [type, changes]
      properties:
        type: {type: string, const: changed}
        changes: {type: array, items: {$ref: '#/components/schemas/Change'}}
      examples:
        - {type: changed, changes: [{topic: store, channel: design}, {topic: presence, channel: null}]}
    SubscribedFrame:
      description: The backlog follows.
      type: object
      required: [type, channels]
      properties:
        type: {type: string, const: subscribed}
        channels: {type: array, items: {type: string}, description: Those of the listed channels that the seat is in.}
      examples:
        - {type: subscribed, channels: [design]}
    EnvelopeFrame:
      description: A row, live or from the backlog, or the tombstone of an earlier one.
      type: object
      required: [type, envelope]
      properties:
        type: {type: string, const: envelope}
        envelope: {$ref: 'attention.yaml#/components/schemas/Envelope'}
    PostedFrame:
      type: object
      required: [type, id, seq]
      properties:
        type: {type: string, const: posted}
        id: {type: string}
        seq: {type: integer}
      examples:
        - {type: posted, id: 01JB2X5N7Q8R9S0T1V2W3X4Y5Z, seq: 4}
    PongFrame:
      type: object
      required: [type]
      properties:
        type: {type: string, const: pong}
      examples:
        - {type: pong}
    ErrorFrame:
      description: A refusal. The socket stays open.
      type: object
      required: [type, detail]
      properties:
        type: {type: string, const: error}
        detail: {type: string}
        status: {type: integer, description: What HTTP would answer. A hub may leave it out for a malformed frame.}
        code: {type: string, x-agora-extension: true}
      examples:
        - {type: error, detail: "You are not a member of 'ops'. Join it first.", status: 403, code: not_a_member}
