tags:
  - {name: space, description: "Giving back the room that files and attachments take. The rules are in `rules/files.md`."}

paths:
  /admin/prune:
    post:
      operationId: prune
      summary: Remove old versions of files, and attachments that nothing cites
      description: It works in small transactions while the hub serves. If it breaks off, a repeat does the rest.
      x-agora-role: admin
      x-agora-extension: true
      x-agora-waits: true
      x-agora-retry: safe
      x-agora-refuses: [channel_not_found]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Prune'}}}
      responses:
        '200':
          description: What was removed, or in a dry run would be.
          content: {application/json: {schema: {$ref: '#/components/schemas/Pruned'}}}

components:
  schemas:
    Prune:
      type: object
      required: [older_than]
      properties:
        older_than: {type: number, minimum: 0, maximum: 1.0e+15, description: "Seconds since a version was replaced or deleted, or an attachment was uploaded."}
        channel: {type: [string, 'null'], maxLength: 4096, description: Only this channel.}
        dry_run: {type: boolean, default: false, description: "Count, and remove nothing."}
      examples:
        - {older_than: 2592000, dry_run: true}
    Pruned:
      type: object
      required: [file_versions, attachments, bytes, cited]
      properties:
        file_versions: {type: integer}
        attachments: {type: integer}
        bytes: {type: integer, description: Freed of the channels' quotas.}
        cited: {type: integer, description: "Versions and attachments that are old enough, and stay because the text of a message or a store row names them."}
      examples:
        - {file_versions: 24, attachments: 2, bytes: 5242880, cited: 1}
