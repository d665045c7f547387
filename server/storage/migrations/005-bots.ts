import { key, required, type Builder } from './columns.ts';

export async function up({ schema }: Builder): Promise<void> {
  const steps = [
    schema.alterTable('users').addColumn('description', 'text'),
    schema.alterTable('users').addColumn('botAppId', 'text'),
    schema.alterTable('users').addColumn('locale', 'text'),
    schema.alterTable('members').addColumn('botIsDown', 'integer', (column) => required(column).defaultTo(0)),
    schema
      .createIndex('membersByReplySecret')
      .on('members')
      .column('replySecret')
      .where('replySecret', 'is not', null),

    schema
      .createTable('botKeys')
      .addColumn('id', 'text', key)
      .addColumn('secret', 'text', required)
      .addColumn('createdAt', 'bigint', required),
  ];
  for (const step of steps) await step.execute();
}
