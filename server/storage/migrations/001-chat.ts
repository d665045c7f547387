import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

type Column = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

const required: Column = (column) => column.notNull();
const key: Column = (column) => column.notNull().primaryKey();
const user: Column = (column) => column.notNull().references('users.id').onDelete('cascade');
const conversation: Column = (column) => column.notNull().references('conversations.id').onDelete('cascade');

export async function up({ schema }: Pick<Kysely<unknown>, 'schema'>): Promise<void> {
  const steps = [
    schema
      .createTable('users')
      .addColumn('id', 'text', key)
      .addColumn('kind', 'text', required)
      .addColumn('displayName', 'text', required)
      .addColumn('email', 'text')
      .addColumn('passwordHash', 'text')
      .addColumn('openToGuests', 'integer', required)
      .addColumn('botEndpoint', 'text')
      .addColumn('eventCursor', 'bigint', required)
      .addColumn('createdAt', 'bigint', required),

    schema
      .createTable('sessions')
      .addColumn('id', 'text', key)
      .addColumn('userId', 'text', user)
      .addColumn('kind', 'text', required)
      .addColumn('secretHash', 'text', (column) => column.unique())
      .addColumn('origin', 'text')
      .addColumn('expiresAt', 'bigint', required),
    schema.createIndex('sessionsByUser').on('sessions').column('userId'),
    schema.createIndex('sessionsByExpiry').on('sessions').column('expiresAt'),

    schema
      .createTable('signingKeys')
      .addColumn('id', 'text', key)
      .addColumn('secret', 'text', required)
      .addColumn('createdAt', 'bigint', required),

    schema
      .createTable('conversations')
      .addColumn('id', 'text', key)
      .addColumn('clock', 'bigint', required)
      .addColumn('createdAt', 'bigint', required),

    schema
      .createTable('members')
      .addColumn('conversationId', 'text', conversation)
      .addColumn('userId', 'text', user)
      .addColumn('address', 'text', required)
      .addColumn('lastMessageId', 'bigint', required)
      .addColumn('readUpTo', 'bigint', required)
      .addColumn('properties', 'text', required)
      .addColumn('updatedAt', 'bigint', required)
      .addColumn('replySecret', 'text')
      .addPrimaryKeyConstraint('membersKey', ['conversationId', 'userId']),
    schema.createIndex('membersByAddress').on('members').columns(['userId', 'address']).unique(),
    schema.createIndex('membersByRecency').on('members').columns(['userId', 'lastMessageId', 'address']),

    schema
      .createTable('messages')
      .addColumn('conversationId', 'text', conversation)
      .addColumn('id', 'bigint', required)
      .addColumn('version', 'bigint', required)
      .addColumn('senderId', 'text', required)
      .addColumn('senderName', 'text', required)
      .addColumn('clientId', 'text')
      .addColumn('fingerprint', 'text')
      .addColumn('type', 'text', required)
      .addColumn('content', 'text', required)
      .addColumn('emoteOffset', 'integer')
      .addColumn('editedAt', 'bigint')
      .addColumn('deletedAt', 'bigint')
      .addPrimaryKeyConstraint('messagesKey', ['conversationId', 'id']),
    schema
      .createIndex('messagesByClientId')
      .on('messages')
      .columns(['conversationId', 'clientId', 'fingerprint'])
      .unique(),

    schema
      .createTable('events')
      .addColumn('userId', 'text', user)
      .addColumn('id', 'bigint', required)
      .addColumn('kind', 'text', required)
      .addColumn('conversationId', 'text', required)
      .addColumn('messageId', 'bigint')
      .addColumn('createdAt', 'bigint', required)
      .addPrimaryKeyConstraint('eventsKey', ['userId', 'id']),
    schema.createIndex('eventsByAge').on('events').column('createdAt'),

    schema
      .createTable('endpoints')
      .addColumn('userId', 'text', user)
      .addColumn('id', 'text', required)
      .addColumn('takesMessageUpdates', 'integer', required)
      .addColumn('resources', 'text')
      .addColumn('cursor', 'bigint', required)
      .addColumn('connectionId', 'text')
      .addColumn('deliveryId', 'text')
      .addColumn('appId', 'text')
      .addColumn('activeUntil', 'bigint', required)
      .addColumn('seenAt', 'bigint', required)
      .addPrimaryKeyConstraint('endpointsKey', ['userId', 'id']),

    schema
      .createTable('botDeliveries')
      .addColumn('conversationId', 'text', conversation)
      .addColumn('botId', 'text', user)
      .addColumn('position', 'bigint', required)
      .addColumn('activity', 'text', required)
      .addColumn('createdAt', 'bigint', required)
      .addPrimaryKeyConstraint('botDeliveriesKey', ['conversationId', 'botId', 'position']),
  ];
  for (const step of steps) await step.execute();
}
