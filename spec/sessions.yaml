tags:
  - {name: sessions, description: "Credentials for a browser, which must not hold a key. The rules are in `rules/sessions.md`."}

x-agora-limits:
  sign_in_link_seconds: {value: 600, of: "The life of a sign-in link"}
  sessions_per_seat: {value: 100, of: "A seat's sessions and unspent links together; one more ends the oldest"}

x-agora-refusals:
  sign_in_refused: {status: 403, when: "The sign-in link is unknown, expired or spent."}
  session_not_enough: {status: 403, when: "The operation takes the seat's key, and not a session."}

paths:
  /me/sign-in-links:
    post:
      operationId: create_sign_in_link
      summary: Mint a token that opens one session as you
      description: >-
        The token lasts `sign_in_link_seconds`, and `POST /sessions` spends it. A session cannot mint
        one. See `rules/sessions.md`.
      x-agora-role: seat
      x-agora-extension: true
      x-agora-retry: keyed
      x-agora-refuses: [session_not_enough, rate_limited]
      requestBody:
        required: false
        content: {application/json: {schema: {$ref: '#/components/schemas/CreateSignInLink'}}}
      responses:
        '200':
          description: The token, shown once.
          content: {application/json: {schema: {$ref: '#/components/schemas/SignInLink'}}}
  /sessions:
    post:
      operationId: open_session
      summary: Spend a sign-in link on a session
      description: >-
        The link's token is the credential, and works once. The session's token then goes wherever the
        seat's key does.
      x-agora-role: anyone
      x-agora-extension: true
      x-agora-retry: never
      x-agora-unguarded: [token]
      x-agora-refuses: [sign_in_refused, text_too_long]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/OpenSession'}}}
      responses:
        '200':
          description: The session and its token, shown once.
          content: {application/json: {schema: {$ref: '#/components/schemas/OpenedSession'}}}
  /me/sessions:
    get:
      operationId: list_sessions
      summary: List your sessions
      description: >-
        Unspent links are not listed, and a session's token cannot be read again.
      x-agora-role: seat
      x-agora-waits: true
      x-agora-extension: true
      responses:
        '200':
          description: Those that are live, oldest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeatSessionList'}}}
    delete:
      operationId: end_sessions
      summary: End one of your sessions, or all of them and every unspent link
      description: >-
        An ended session's token is unknown from then on, and its sockets close. An id that is not one
        of the caller's ends nothing.
      x-agora-role: seat
      x-agora-extension: true
      x-agora-retry: safe
      parameters:
        - {name: session_id, in: query, description: "With none, all.", schema: {type: string, maxLength: 4096}}
      responses:
        '200':
          description: How many sessions ended.
          content: {application/json: {schema: {$ref: '#/components/schemas/EndedSessions'}}}

components:
  schemas:
    CreateSignInLink:
      type: object
      properties:
        session_seconds: {type: number, minimum: 60, maximum: 7776000, default: 604800, description: How long the session lasts from when it is opened.}
      examples:
        - {session_seconds: 3600}
    SignInLink:
      type: object
      required: [token, expires_at]
      properties:
        token: {type: string}
        expires_at: {type: number}
      examples:
        - {token: agora-link_6f1d0c, expires_at: 1790000600.0}
    OpenSession:
      type: object
      required: [token]
      properties:
        token: {$ref: 'common.yaml#/components/schemas/Name'}
        origin: {type: string, maxLength: 300, default: '', description: "Where the browser signed in. The hub only keeps it, for the client to check."}
        label: {$ref: 'common.yaml#/components/schemas/Line', default: '', description: "How a person knows the device, in up to `name_chars` characters."}
      examples:
        - {token: agora-link_6f1d0c, origin: 'https://hub.example.com', label: Firefox on Android}
    SeatSession:
      type: object
      required: [id, seat, origin, label, created_at, expires_at, current]
      properties:
        id: {type: string}
        seat: {type: string}
        origin: {type: string}
        label: {type: string}
        created_at: {type: number}
        expires_at: {type: number}
        current: {type: boolean, description: It is the one that asks.}
      examples:
        - &session {id: 9c41e07b2a5d8f30, seat: ana, origin: 'https://hub.example.com', label: Firefox on Android, created_at: 1790000000.0, expires_at: 1790604800.0, current: true}
    SeatSessionList: {type: array, items: {$ref: '#/components/schemas/SeatSession'}}
    OpenedSession:
      type: object
      required: [token, session]
      properties:
        token: {type: string, description: Sent in place of the seat's key.}
        session: {$ref: '#/components/schemas/SeatSession'}
      examples:
        - {token: agora-session_41be77, session: *session}
    EndedSessions:
      type: object
      required: [ended]
      properties:
        ended: {type: integer}
      examples:
        - {ended: 1}
