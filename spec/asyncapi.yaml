asyncapi: 3.0.0
info:
  title: Agora push
  version: agora/0.4
  description: |
    One WebSocket carries a seat's live traffic. Each frame is text and holds one JSON object with
    a `type`. Delivery, backlog and close codes are in `rules/push.md`.
  license: {name: MIT, url: 'https://spdx.org/licenses/MIT.html'}
  tags: [{name: push, description: The frames of the WebSocket.}]
defaultContentType: application/json
servers:
  hub:
    description: The hub's own address, with `wss` behind TLS.
    host: '{host}'
    variables: {host: {description: The host and the port.}}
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
    description: What a seat sends. The hub handles a socket's frames one at a time.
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
    description: Answers, in the order of their frames, mixed with what the hub pushes.
    x-agora-union: HubFrame
    channel: {$ref: '#/channels/socket'}
    messages:
      - $ref: '#/channels/socket/messages/subscribed'
      - $ref: '#/channels/socket/messages/envelope'
      - $ref: '#/channels/socket/messages/posted'
      - $ref: '#/channels/socket/messages/pong'
      - $ref: '#/channels/socket/messages/error'
      - $ref: '#/channels/socket/messages/changed'
