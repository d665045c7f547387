import { sql, type ColumnDefinitionBuilder } from 'kysely';
import { conversation, key, required, user, type Builder } from './columns.ts';

const call = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references('calls.id').onDelete('cascade');

export async function up({ schema }: Builder): Promise<void> {
  const steps = [
    schema.alterTable('users').addColumn('sipAddress', 'text'),
    schema.alterTable('events').addColumn('reference', 'text'),

    schema
      .createTable('calls')
      .addColumn('id', 'text', key)
      .addColumn('conversationId', 'text', conversation)
      .addColumn('ongoingIn', 'text', (column) => column.unique())
      .addColumn('call', 'text', required)
      .addColumn('partyCount', 'integer', required)
      .addColumn('version', 'bigint', required)
      .addColumn('dialledBy', 'text')
      .addColumn('dialledFrom', 'text')
      .addColumn('dialledMs', 'bigint', required)
      .addColumn('createdAt', 'bigint', required),
    schema.createIndex('callsByAge').on('calls').column('createdAt'),
    schema
      .createIndex('dialledCalls')
      .on('calls')
      .column('createdAt')
      .where(sql.ref('dialledBy'), 'is not', null),

    schema
      .createTable('callParties')
      .addColumn('userId', 'text', user)
      .addColumn('callId', 'text', call)
      .addPrimaryKeyConstraint('callPartiesKey', ['userId', 'callId']),
    schema.createIndex('callPartiesByCall').on('callParties').column('callId'),

    schema
      .createTable('callSignals')
      .addColumn('id', 'text', key)
      .addColumn('callId', 'text', call)
      .addColumn('delivery', 'text', required),
    schema.createIndex('callSignalsByCall').on('callSignals').column('callId'),
  ];
  for (const step of steps) await step.execute();
}
