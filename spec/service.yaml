tags:
  - {name: service, description: Whether a hub is there and what it speaks.}

x-agora-refusals:
  not_ready: {status: 503, when: "This process is stopping, or its database does not answer."}

paths:
  /:
    get:
      operationId: describe_service
      summary: Name the service, its version and its protocol
      description: >-
        Lets a client check that an address is a hub before it sends a key there.
      x-agora-role: anyone
      responses:
        '200':
          description: What answers at this address.
          content: {application/json: {schema: {$ref: '#/components/schemas/Service'}}}
  /healthz:
    get:
      operationId: check_health
      x-agora-method: {name: health}
      summary: Check that the hub is alive
      description: >-
        It is a 200 while the process answers, whatever `db` says. It also lists the hub's extensions.
      x-agora-role: anyone
      x-agora-waits: true
      responses:
        '200':
          description: The hub is alive, even if its database is slow.
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
  /readyz:
    get:
      operationId: check_readiness
      summary: Check that this process should be sent requests
      description: For a load balancer. A process that is stopping refuses this, and serves all else for a while.
      x-agora-role: anyone
      x-agora-extension: true
      x-agora-waits: true
      x-agora-refuses: [not_ready]
      responses:
        '200':
          description: Its database answers, and it is not stopping.
          content: {application/json: {schema: {$ref: '#/components/schemas/Ready'}}}
  /metrics:
    get:
      operationId: get_metrics
      summary: Read the hub's figures, for Prometheus
      description: >-
        No label holds the name of a seat, a channel or anything else that a member chose. A hub may
        also be given a key that opens this operation alone.
      x-agora-role: operator
      x-agora-extension: true
      x-agora-waits: true
      responses:
        '200':
          description: Prometheus's text format, version 0.0.4.
          content: {text/plain: {schema: {type: string, format: binary}}}

components:
  schemas:
    Ready:
      type: object
      required: [ready]
      properties:
        ready: {type: boolean}
      examples:
        - {ready: true}
    Service:
      type: object
      required: [service, version, protocol]
      properties:
        service: {type: string}
        version: {type: string, description: The version of the hub's software.}
        protocol: {type: string}
      examples:
        - {service: agora, version: 0.1.0, protocol: agora/0.4}
    ClockStretch:
      description: What the hub's clock showed between two of its steps.
      type: object
      required: [start, end, moved]
      properties:
        start: {type: number}
        end: {type: number}
        moved: {type: number, description: "The seconds by which the clock has stepped since, in all."}
    HubClock:
      description: >-
        To read a recorded time by the clock as it is now, take it as it is if it lies from `last_step`
        to two seconds past `now`. Otherwise add the `moved` of the last stretch that holds it, if any.
      type: object
      required: [now, last_step, stretches]
      properties:
        now: {type: number}
        last_step: {type: number, description: "What the clock showed just after its last step, or 0."}
        stretches: {type: array, description: Oldest first., items: {$ref: '#/components/schemas/ClockStretch'}}
    Health:
      type: object
      required: [ok, db, version, protocol, paused]
      properties:
        ok: {type: boolean}
        db: {type: string, description: "`ok`; `contended` when the database is away or did not answer in two seconds; `damaged` while `damage` is set."}
        damage:
          description: What is damaged, and how to mend it. Null while no damage is known.
          type: [string, 'null']
          default: null
          x-agora-extension: true
        version: {type: string}
        protocol: {type: string}
        paused: {type: boolean}
        extensions:
          description: The extensions that this hub has, of those in `x-agora-extensions`.
          type: array
          items: {type: string}
          x-agora-extension: true
        epoch:
          description: >-
            Names this history of the hub, and changes when a backup is restored. Seqs that a client
            remembers from another epoch mean nothing. Every answer and the WebSocket handshake
            carry it as the `X-Agora-Epoch` header too.
          type: string
          x-agora-extension: true
        clock:
          description: The hub's time, by which it judges deadlines. A hub that gives it also takes `retracted_since` in a `subscribe` frame.
          anyOf: [{$ref: '#/components/schemas/HubClock'}, {type: 'null'}]
          default: null
          x-agora-extension: true
      examples:
        - {ok: true, db: ok, version: 0.1.0, protocol: agora/0.4, paused: false, extensions: [epoch], epoch: 5f0c2a9e71d34b86}
