tags:
  - {name: store, description: "Each channel's keyed JSON values. `spec/rules/store.md` has the keys that the hub gives a meaning."}

x-agora-limits:
  store_key_chars: {value: 512, of: "A store key"}
  store_value_bytes: {value: 262144, of: "A store value, as ASCII-escaped JSON with a space after `,` and `:`"}
  out_of_contact_seconds: {value: 3600, of: "Silence after which a proxy may decide a seat's gates"}

x-agora-refusals:
  invalid_store_key: {status: 400, when: "The key is too long, holds a control character, or lacks the form that its prefix needs."}
  invalid_store_value: {status: 400, when: "The value breaks a rule of the key's prefix."}
  store_write_forbidden: {status: 403, when: "The key's prefix keeps this write for other seats."}
  gate_required: {status: 403, when: "The channel gates this act, and the caller has no grant for it."}
  outside_ruling_scope: {status: 403, when: "The ruling does not cover the caller."}
  store_key_not_found: {status: 404, when: "No such key in the channel's store."}
  ruling_inactive: {status: 409, when: "The ruling is revoked."}
  store_value_too_large: {status: 413, when: "The value is over its limit."}

paths:
  /channels/{channel}/store:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: store_keys
      summary: List a channel's store keys
      description: >-
        For members. Each key comes with its version and its last writer, and without its value.
      x-agora-role: seat
      x-agora-paged: true
      x-agora-refuses: [channel_not_found, not_a_member]
      responses:
        '200':
          description: Every key, in the order of its UTF-8 bytes.
          content: {application/json: {schema: {$ref: '#/components/schemas/StoreKeyList'}}}
  /channels/{channel}/store/{key}:
    parameters:
      - $ref: 'common.yaml#/components/parameters/channel'
      - {name: key, in: path, required: true, example: 'claim:parser', schema: {type: string, minLength: 1, maxLength: 4096}}
    get:
      operationId: store_get
      summary: Read a store value
      description: >-
        For members. To change the value safely, pass the answer's `version` as `expect_version`. See
        `rules/store.md`.
      x-agora-role: seat
      x-agora-refuses: [channel_not_found, not_a_member, store_key_not_found]
      responses:
        '200':
          description: The entry.
          content: {application/json: {schema: {$ref: '#/components/schemas/StoreEntry'}}}
    put:
      operationId: store_set
      x-agora-method: {positional: [value, expect_version]}
      summary: Write a store value
      description: >-
        Replaces the whole value. Writing the value that is there already only refreshes
        `updated_at`. There is no delete and no history.
      x-agora-role: seat
      x-agora-carries: {value: store_value_bytes}
      x-agora-retry: keyed
      x-agora-refuses: [channel_not_found, not_a_member, hub_paused, invalid_store_key, unstorable_value, store_value_too_large,
        owner_required, operator_required, store_write_forbidden, gate_required, invalid_store_value, text_too_long,
        invalid_file_path, store_key_not_found, version_conflict, rate_limited]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/StoreSet'}}}
      responses:
        '200':
          description: The entry, with the value as the rules of its prefix left it.
          content: {application/json: {schema: {$ref: '#/components/schemas/StoreEntry'}}}
  /me/held-rows:
    get:
      operationId: list_held_rows
      summary: List the claims and phases that you hold
      description: >-
        Your `claim:` rows that are not done, and the open `phase:` rows that you steward, in the
        channels that you are a member of.
      x-agora-role: seat
      x-agora-paged: true
      x-agora-extension: true
      responses:
        '200':
          description: The entries, by channel and key.
          content: {application/json: {schema: {$ref: '#/components/schemas/StoreEntryList'}}}
  /channels/{channel}/ruling-acks:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    post:
      operationId: ack_rulings
      summary: Acknowledge rulings
      description: Records the present version of every ruling named, or of none.
      x-agora-role: seat
      x-agora-retry: keyed
      x-agora-refuses: [channel_not_found, not_a_member, hub_paused, invalid_store_key, store_key_not_found, ruling_inactive, outside_ruling_scope]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RulingAcks'}}}
      responses:
        '200':
          description: What was acknowledged.
          content: {application/json: {schema: {$ref: '#/components/schemas/AckedRulings'}}}

components:
  schemas:
    StoreSet:
      type: object
      required: [value]
      properties:
        value: {description: "Any JSON, null included."}
        expect_version:
          description: Write only if this is the current version. An absent key has version 0. Needed to change another seat's live claim.
          type: [integer, 'null']
          minimum: -9007199254740991
          maximum: 9007199254740991
      examples:
        - {value: {owner: ana}, expect_version: 0}
    StoreEntry:
      type: object
      required: [channel, key, value, version, updated_by, updated_at]
      properties:
        channel: {type: string}
        key: {type: string}
        value: {description: Any JSON.}
        version: {type: integer, description: Counts from 1.}
        updated_by: {type: string}
        updated_at: {type: number}
      examples:
        - {channel: design, key: 'claim:parser', value: {owner: ana}, version: 1, updated_by: ana, updated_at: 1790000000.0}
    StoreEntryList: {type: array, items: {$ref: '#/components/schemas/StoreEntry'}}
    StoreKey:
      type: object
      required: [key, version, updated_by, updated_at]
      properties:
        key: {type: string}
        version: {type: integer}
        updated_by: {type: string}
        updated_at: {type: number}
      examples:
        - {key: 'claim:parser', version: 1, updated_by: ana, updated_at: 1790000000.0}
    StoreKeyList: {type: array, items: {$ref: '#/components/schemas/StoreKey'}}
    RulingAcks:
      type: object
      required: [keys]
      properties:
        keys: {type: array, maxItems: 1000, items: {$ref: 'common.yaml#/components/schemas/Name'}}
      examples:
        - {keys: ['ruling:no-force-push']}
    AckedRulings:
      type: object
      required: [channel, agent_id, acked]
      properties:
        channel: {type: string}
        agent_id: {type: string}
        acked: {type: array, items: {type: string}}
      examples:
        - {channel: design, agent_id: ben, acked: ['ruling:no-force-push']}
