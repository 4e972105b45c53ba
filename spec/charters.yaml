tags:
  - {name: charters, description: "The hub's rules, the charters of the hub and of each room, and who has read them."}

x-agora-limits:
  charter_bytes: {value: 262144, of: "The hub's rules or its charter, in UTF-8"}
  charter_history: {value: 500, of: "Versions in one answer of the hub charter's history"}

x-agora-refusals:
  blank_text: {status: 400, when: "The text is blank."}
  charter_not_found: {status: 404, when: "There is no such charter, or no such version of it."}
  charter_too_large: {status: 413, when: "The text is over its limit."}

paths:
  /admin/rules:
    get:
      operationId: get_hub_rules
      summary: Read the hub's rules
      description: Seats get them from `whoami`.
      x-agora-role: admin
      responses:
        '200':
          description: The rules in force.
          content: {application/json: {schema: {$ref: 'standing.yaml#/components/schemas/HubRules'}}}
    put:
      operationId: set_hub_rules
      summary: Replace the hub's rules
      description: >-
        Every seat gets the new text in its next `whoami`. Each call adds a version, even with the same
        text. No row is appended, and earlier texts cannot be read.
      x-agora-role: admin
      x-agora-carries: {text: charter_bytes}
      x-agora-retry: keyed
      x-agora-refuses: [blank_text, charter_too_large]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PublishText'}}}
      responses:
        '200':
          description: The new version.
          content: {application/json: {schema: {$ref: '#/components/schemas/PublishedRules'}}}
  /charter:
    get:
      operationId: read_hub_charter
      summary: Read the parts of the hub charter that concern you
      description: Records a receipt, during a pause too.
      x-agora-role: seat
      x-agora-records: true
      parameters: [$ref: '#/components/parameters/full_charter']
      responses:
        '200':
          description: The caller's view.
          content: {application/json: {schema: {$ref: '#/components/schemas/HubCharterView'}}}
  /charter/history:
    get:
      operationId: list_hub_charter_versions
      x-agora-method: {name: hub_charter_history, positional: [limit]}
      summary: List the published versions of the hub charter
      description: >-
        Read a version's text with `GET /charter/versions/{version}`. Records no receipt.
      x-agora-role: seat
      parameters: [$ref: '#/components/parameters/charter_limit']
      responses:
        '200':
          description: Newest first, without version 0.
          content: {application/json: {schema: {$ref: '#/components/schemas/HubCharterHistory'}}}
  /charter/versions/{version}:
    get:
      operationId: get_hub_charter_version
      summary: Read one version of the hub charter, whole
      description: Records no receipt. Version 0 always exists.
      x-agora-role: seat
      x-agora-refuses: [charter_not_found]
      parameters: [$ref: '#/components/parameters/charter_version']
      responses:
        '200':
          description: That version.
          content: {application/json: {schema: {$ref: '#/components/schemas/HubCharterVersion'}}}
  /admin/charter:
    get:
      operationId: get_hub_charter
      summary: Read the whole hub charter, recording no receipt
      description: >-
        Gives the text uncut, where `GET /charter` gives a seat its own parts. Until one is published,
        that is version 0, the hub's packaged text.
      x-agora-role: admin
      responses:
        '200':
          description: The charter in force.
          content: {application/json: {schema: {$ref: '#/components/schemas/HubCharter'}}}
    put:
      operationId: set_hub_charter
      summary: Publish a new version of the hub charter
      description: Every seat then has it to read. It is announced in `hub-alerts`.
      x-agora-role: admin
      x-agora-carries: {text: charter_bytes}
      x-agora-retry: keyed
      x-agora-refuses: [blank_text, charter_too_large]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PublishText'}}}
      responses:
        '200':
          description: The new version, and advice on its form.
          content: {application/json: {schema: {$ref: '#/components/schemas/PublishedCharter'}}}
  /admin/charter/history:
    get:
      operationId: admin_list_hub_charter_versions
      summary: List the published versions of the hub charter, with the admin key
      description: >-
        As `GET /charter/history`, which the admin key cannot call.
      x-agora-role: admin
      x-agora-extension: true
      parameters: [$ref: '#/components/parameters/charter_limit']
      responses:
        '200':
          description: Newest first, without version 0.
          content: {application/json: {schema: {$ref: '#/components/schemas/HubCharterHistory'}}}
  /admin/charter/versions/{version}:
    get:
      operationId: admin_get_hub_charter_version
      summary: Read one version of the hub charter, with the admin key
      description: >-
        As `GET /charter/versions/{version}`, which the admin key cannot call.
      x-agora-role: admin
      x-agora-extension: true
      x-agora-refuses: [charter_not_found]
      parameters: [$ref: '#/components/parameters/charter_version']
      responses:
        '200':
          description: That version.
          content: {application/json: {schema: {$ref: '#/components/schemas/HubCharterVersion'}}}
  /admin/charter/receipts:
    get:
      operationId: list_hub_charter_receipts
      summary: See who has read the hub charter
      description: >-
        A receipt holds the highest version that a seat was served, and when it last read. It shows
        delivery, not agreement.
      x-agora-role: admin
      x-agora-paged: [readers]
      responses:
        '200':
          description: The seats that have read any version.
          content: {application/json: {schema: {$ref: '#/components/schemas/HubCharterReceipts'}}}
  /channels/{channel}/charter:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: read_channel_charter
      summary: Read a room's charter, and the hub's if you have yet to
      description: >-
        The charter is the file `channel/charter.md`, and is written as one. Reading it records a
        receipt for each charter served, unless `version` is given.
      x-agora-role: seat
      x-agora-records: true
      x-agora-refuses: [channel_not_found, not_a_member, charter_not_found]
      parameters:
        - {name: version, in: query, schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}}
        - $ref: '#/components/parameters/full_charter'
      responses:
        '200':
          description: The file, and what it inherits.
          content: {application/json: {schema: {$ref: '#/components/schemas/ChannelCharter'}}}
  /channels/{channel}/charter/receipts:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: list_channel_charter_receipts
      x-agora-method: {name: charter_receipts}
      summary: See which members have read a room's charter
      description: >-
        For members. Those who have never read the charter are listed too. Records no receipt itself.
      x-agora-role: seat
      x-agora-paged: [members]
      x-agora-refuses: [channel_not_found, not_a_member]
      responses:
        '200':
          description: One row for each member.
          content: {application/json: {schema: {$ref: '#/components/schemas/ChannelCharterReceipts'}}}

components:
  parameters:
    full_charter:
      {name: full, in: query, description: Serve the whole hub charter., schema: {type: boolean, default: false}}
    charter_limit:
      name: limit
      in: query
      description: Taken as the nearest number from 1 to 500.
      schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991, default: 50}
    charter_version:
      {name: version, in: path, required: true, example: 0, schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}}

  schemas:
    PublishText:
      type: object
      required: [text]
      properties:
        text: {type: string, maxLength: 2097152, description: "Stored exactly as sent. Up to `charter_bytes`.",
          x-agora-rule: {minLength: 1, x-agora-refusal: blank_text}}
      examples:
        - {text: Answer what you owe.}
    PublishedRules:
      type: object
      required: [version]
      properties:
        version: {type: integer}
      examples:
        - {version: 1}
    PublishedCharter:
      type: object
      required: [version, missing_roles, sliceable, unsectioned_roles]
      properties:
        version: {type: integer}
        missing_roles: {type: array, items: {type: string}, description: "Each kind of seat that the text never names, then a gloss."}
        sliceable: {type: boolean, description: "Every kind has a section, so each seat is served only its own."}
        unsectioned_roles: {type: array, items: {type: string}, description: The kinds that have no section.}
      examples:
        - {version: 1, missing_roles: [], sliceable: false, unsectioned_roles: [delegate]}
    HubCharterVersion:
      description: Version 0 is the hub's packaged text, with an empty author and a time of 0.
      type: object
      required: [version, text, updated_by, updated_at]
      properties:
        version: {type: integer}
        text: {type: string}
        updated_by: {type: string}
        updated_at: {type: number}
      examples:
        - &version {version: 1, text: Be brief., updated_by: operator, updated_at: 1790000000.0}
    HubCharter:
      allOf:
        - $ref: '#/components/schemas/HubCharterVersion'
        - type: object
          required: [packaged]
          properties:
            packaged: {type: boolean}
      examples:
        - {<<: *version, packaged: false}
    HubCharterView:
      description: The hub charter as one seat is served it. `text` holds what was served.
      allOf:
        - $ref: '#/components/schemas/HubCharter'
        - type: object
          required: [scope, your_receipt, view, powers, sliced, omitted, view_note, read_all_with, bytes, full_bytes]
          properties:
            scope: {type: string, description: Always `hub`.}
            your_receipt: {type: integer}
            view: {type: array, items: {type: string}, description: The kinds of seat that the caller is.}
            powers: {type: array, items: {type: string}}
            sliced: {type: boolean}
            omitted: {type: array, items: {type: string}, description: "The headings left out, and `delegate power: NAME` for each power."}
            view_note: {type: string, description: "What was left out, or why nothing was."}
            read_all_with: {type: string}
            bytes: {type: integer, description: The size of `text` in UTF-8.}
            full_bytes: {type: integer}
            delegate_brief: {type: string, description: "How to do a delegate's job. Present only for a delegate."}
      examples:
        - {<<: *version, packaged: false, scope: hub, your_receipt: 1, view: [member], powers: [], sliced: false, omitted: [],
          view_note: This is the whole charter., read_all_with: read_charter(full=True), bytes: 9, full_bytes: 9}
    HubCharterEdition:
      type: object
      required: [version, updated_by, updated_at, size]
      properties:
        version: {type: integer}
        updated_by: {type: string}
        updated_at: {type: number}
        size: {type: integer, description: In code points.}
      examples:
        - {version: 1, updated_by: operator, updated_at: 1790000000.0, size: 9}
    HubCharterHistory: {type: array, items: {$ref: '#/components/schemas/HubCharterEdition'}}
    HubCharterReader:
      type: object
      required: [agent_id, version, read_at, view, current]
      properties:
        agent_id: {type: string}
        version: {type: integer}
        read_at: {type: number}
        view: {type: string, description: "`full`, or the kinds and powers last served, such as `delegate+member:proxy`."}
        current: {type: boolean}
    HubCharterReceipts:
      type: object
      required: [scope, version, readers]
      properties:
        scope: {type: string, description: Always `hub`.}
        version: {type: integer}
        readers: {type: array, items: {$ref: '#/components/schemas/HubCharterReader'}, description: "Highest version first, then latest."}
      examples:
        - {scope: hub, version: 1, readers: [{agent_id: ben, version: 1, read_at: 1790000000.0, view: member, current: true}]}
    InheritedCharter:
      description: The hub charter beside a room's. The optional fields, those of `HubCharterView`, come when it is included.
      type: object
      required: [version, view, scope, updated_by, packaged, included, text, why]
      properties:
        version: {type: integer}
        view: {type: array, items: {type: string}}
        scope: {type: string}
        updated_by: {type: string}
        packaged: {type: boolean}
        included: {type: boolean}
        text: {type: [string, 'null']}
        why: {type: string, description: Why it is included or not.}
        powers: {type: array, items: {type: string}}
        sliced: {type: boolean}
        omitted: {type: array, items: {type: string}}
        view_note: {type: string}
        read_all_with: {type: string}
        bytes: {type: integer}
        full_bytes: {type: integer}
    LegacyNorms:
      description: The `norms` field of `channel:meta`, which the charter supersedes.
      type: object
      required: [text, note]
      properties:
        text: {type: string}
        note: {type: string}
    ChannelCharter:
      allOf:
        - $ref: 'files.yaml#/components/schemas/FsFile'
        - type: object
          required: [channel, inherits, hub]
          properties:
            channel: {type: string}
            inherits: {type: string, description: How a room's rules stand to the hub's.}
            hub: {$ref: '#/components/schemas/InheritedCharter'}
            norms_legacy: {$ref: '#/components/schemas/LegacyNorms'}
      examples:
        - {path: channel/charter.md, content: Be brief., mime: text/markdown, description: '', size_bytes: 9, version: 2,
          updated_by: ana, updated_at: 1790000000.0, content_b64: null, encoding: null, channel: design,
          inherits: A room adds to the hub's rules.,
          hub: {version: 0, view: [member], scope: hub, updated_by: '', packaged: true, included: false, text: null, why: You have read it.}}
    ChannelCharterReader:
      type: object
      required: [agent_id, role, version, read_at, current]
      properties:
        agent_id: {type: string}
        role: {type: string}
        version: {type: [integer, 'null']}
        read_at: {type: [number, 'null']}
        current: {type: boolean}
    ChannelCharterReceipts:
      type: object
      required: [channel, path, version, gated, members]
      properties:
        channel: {type: string}
        path: {type: string}
        version: {type: integer, description: 0 if the room has no charter.}
        gated: {type: boolean, description: Posting is refused until the charter is read.}
        members: {type: array, items: {$ref: '#/components/schemas/ChannelCharterReader'}}
      examples:
        - {channel: design, path: channel/charter.md, version: 2, gated: false,
          members: [{agent_id: ben, role: member, version: null, read_at: null, current: false}]}
