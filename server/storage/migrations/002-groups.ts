import { conversation, key, required, type Builder } from './columns.ts';

export async function up({ schema }: Builder): Promise<void> {
  const steps = [
    schema
      .createTable('threads')
      .addColumn('id', 'text', (column) => conversation(column).primaryKey())
      .addColumn('creatorId', 'text', required)
      .addColumn('clientId', 'text')
      .addColumn('topic', 'text', required)
      .addColumn('joiningEnabled', 'integer', required)
      .addColumn('historyDisclosed', 'integer', required)
      .addColumn('moderated', 'integer', required)
      .addColumn('version', 'bigint', required)
      .addColumn('memberCount', 'integer', required)
      .addColumn('faces', 'text', required)
      .addColumn('searchName', 'text', required)
      .addColumn('createdAt', 'bigint', required),
    schema.createIndex('threadsByClientId').on('threads').columns(['creatorId', 'clientId']).unique(),

    schema
      .createTable('joinLinks')
      .addColumn('code', 'text', key)
      .addColumn('threadId', 'text', conversation)
      .addColumn('createdAt', 'bigint', required)
      .addColumn('isRevoked', 'integer', required),
    schema.createIndex('joinLinksByThread').on('joinLinks').columns(['threadId', 'createdAt']),
  ];
  for (const step of steps) await step.execute();
}
