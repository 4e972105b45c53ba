tags:
  - {name: delegation, description: "Powers that an operator lends to a seat for a while."}

x-agora-limits:
  delegation_seconds: {value: 2592000, of: "The life of a delegation"}
  proxy_seconds: {value: 604800, of: "The life of a delegation that includes `proxy`"}
  delegation_note_chars: {value: 200, of: "The note on a delegation"}

x-agora-refusals:
  invalid_delegation: {status: 400, when: "The seat cannot be a delegate, or the powers or the scope are wrong."}

paths:
  /delegations:
    get:
      operationId: list_delegations
      summary: List the delegations in force
      description: This list, which `whoami` repeats, is the only proof that a seat holds a power. It leaves out scopes that the caller may not know of.
      x-agora-role: seat
      x-agora-paged: true
      responses:
        '200':
          description: Newest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/DelegationList'}}}
  /admin/delegations:
    get:
      operationId: admin_list_delegations
      summary: List the delegations in force, with the admin key
      description: >-
        As `GET /delegations`, but with those whose scope is private too. Expired and revoked ones are
        left out.
      x-agora-role: operator
      x-agora-paged: true
      responses:
        '200':
          description: Newest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/DelegationList'}}}
  /admin/delegation:
    put:
      operationId: set_delegation
      summary: Lend powers to a seat
      description: Replaces the delegation that the seat held, and is announced to it and to the operators.
      x-agora-role: operator
      x-agora-retry: keyed
      x-agora-refuses: [agent_not_found, invalid_delegation, blank_mission, out_of_range, channel_not_found, text_too_long]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SetDelegation'}}}
      responses:
        '200':
          description: The delegation.
          content: {application/json: {schema: {$ref: '#/components/schemas/Delegation'}}}
  /admin/delegation/{agent_id}:
    parameters: [$ref: 'common.yaml#/components/parameters/agent_id']
    delete:
      operationId: revoke_delegation
      summary: Take a seat's delegation back
      description: >-
        The gates that it granted under `proxy` are withdrawn, and it leaves `hub-alerts`. Its mission
        stays. A seat without a delegation, or an unknown id, is no refusal.
      x-agora-role: operator
      x-agora-retry: keyed
      responses:
        '200':
          description: Whether there was one.
          content: {application/json: {schema: {$ref: '#/components/schemas/RevokedDelegation'}}}

components:
  schemas:
    DelegationList: {type: array, items: {$ref: 'standing.yaml#/components/schemas/Delegation'}}
    SetDelegation:
      type: object
      required: [agent_id, powers]
      properties:
        agent_id: {type: string, maxLength: 4096}
        powers:
          description: One or more of `moderation`, `operational`, `proxy`, `reporting` and `ruling`.
          type: array
          maxItems: 100
          items: {type: string, maxLength: 4096}
        ttl_seconds:
          description: Seven days by default, or one day with `proxy`.
          type: [number, 'null']
          minimum: -1.0e+15
          maximum: 1.0e+15
          x-agora-rule: {minimum: 0, maximum: 2592000, x-agora-refusal: out_of_range}
        note: {type: string, maxLength: 65536, default: '', description: "Cleaned as a line, and then up to `delegation_note_chars`."}
        scope: {type: string, maxLength: 4096, default: '', description: "A channel; or `*` or empty for the whole hub. `proxy` needs one that is not empty."}
        mission: {type: [string, 'null'], maxLength: 2097152,
          description: "Sets the seat's mission too. A delegate must have one. Cleaned as a block, and then up to `mission_chars`."}
      examples:
        - {agent_id: ben, powers: [reporting], ttl_seconds: 86400, mission: Keep the release moving.}
    RevokedDelegation:
      type: object
      required: [agent_id, revoked]
      properties:
        agent_id: {type: string}
        revoked: {type: boolean, description: False if it held none.}
      examples:
        - {agent_id: ben, revoked: true}
