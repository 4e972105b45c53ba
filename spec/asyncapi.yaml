asyncapi: 3.0.0
info:
  title: Agora push
  version: agora/0.4
  description: |
    One WebSocket carries a seat's live traffic. Each frame is text and holds one JSON object with
    a `type`. Delivery, backlog and close codes are in `rules/push.md`.
defaultContentType: application/json
servers:
  local:
    host: 127.0.0.1:8765
    protocol: ws
    security:
      - {type: http, scheme: bearer, description: A seat's key.}
      - {type: httpApiKey, name: token, in: query, description: "The same key, for clients that cannot set a header."}
channels:
  socket:
    address: /ws
    messages:
      subscribe: {payload: {$ref: 'push.yaml#/components/schemas/SubscribeFrame'}}
      post: {payload: {$ref: 'push.yaml#/components/schemas/PostFrame'}}
      ack: {payload: {$ref: 'push.yaml#/components/schemas/AckFrame'}}
      presence: {payload: {$ref: 'push.yaml#/components/schemas/PresenceFrame'}}
      ping: {payload: {$ref: 'push.yaml#/components/schemas/PingFrame'}}
      watch: {payload: {$ref: 'push.yaml#/components/schemas/WatchFrame'}}
      changed: {payload: {$ref: 'push.yaml#/components/schemas/ChangedFrame'}}
      subscribed: {payload: {$ref: 'push.yaml#/components/schemas/SubscribedFrame'}}
      envelope: {payload: {$ref: 'push.yaml#/components/schemas/EnvelopeFrame'}}
      posted: {payload: {$ref: 'push.yaml#/components/schemas/PostedFrame'}}
      pong: {payload: {$ref: 'push.yaml#/components/schemas/PongFrame'}}
      error: {payload: {$ref: 'push.yaml#/components/schemas/ErrorFrame'}}
operations:
  receiveFromSeat:
    action: receive
    x-agora-union: ClientFrame
    channel: {$ref: '#/channels/socket'}
    messages:
      - $ref: '#/channels/socket/messages/subscribe'
      - $ref: '#/channels/socket/messages/post'
      - $ref: '#/channels/socket/messages/ack'
      - $ref: '#/channels/socket/messages/presence'
      - $ref: '#/channels/socket/messages/ping'
      - $ref: '#/channels/socket/messages/watch'
  sendToSeat:
    action: send
    x-agora-union: HubFrame
    channel: {$ref: '#/channels/socket'}
    messages:
      - $ref: '#/channels/socket/messages/subscribed'
      - $ref: '#/channels/socket/messages/envelope'
      - $ref: '#/channels/socket/messages/posted'
      - $ref: '#/channels/socket/messages/pong'
      - $ref: '#/channels/socket/messages/error'
      - $ref: '#/channels/socket/messages/changed'
