import { sql } from 'kysely';
import { conversation, key, required, user, type Builder } from './columns.ts';

export async function up({ schema }: Builder): Promise<void> {
  const steps = [
    schema
      .createTable('users')
      .addColumn('id', 'text', key)
      .addColumn('kind', 'text', required)
      .addColumn('displayName', 'text', required)
      .addColumn('searchName', 'text', required)
      .addColumn('email', 'text')
      .addColumn('passwordHash', 'text')
      .addColumn('openToGuests', 'integer', required)
      .addColumn('botEndpoint', 'text')
      .addColumn('presence', 'text', required)
      .addColumn('eventCursor', 'bigint', required)
      .addColumn('contactsVersion', 'bigint', required)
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
      .addColumn('bookmark', 'bigint', required)
      .addColumn('visibleFrom', 'bigint', required)
      .addColumn('seen', 'text')
      .addColumn('isMarked', 'integer', required)
      .addColumn('role', 'text', required)
      .addColumn('joinedAt', 'bigint', required)
      .addColumn('leftAt', 'bigint')
      .addColumn('removedAt', 'bigint')
      .addColumn('nameAtLeaving', 'text')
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
      .addColumn('searchText', 'text', required)
      .addColumn('emoteOffset', 'integer')
      .addColumn('topic', 'text')
      .addColumn('properties', 'text')
      .addColumn('isPinned', 'integer', required)
      .addColumn('editedAt', 'bigint')
      .addColumn('deletedAt', 'bigint')
      .addPrimaryKeyConstraint('messagesKey', ['conversationId', 'id']),
    schema
      .createIndex('messagesByClientId')
      .on('messages')
      .columns(['conversationId', 'clientId', 'fingerprint'])
      .unique(),
    schema
      .createIndex('pinnedMessages')
      .on('messages')
      .columns(['conversationId', 'id'])
      .where(sql.ref('isPinned'), '=', 1),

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
      .addColumn('presenceDoc', 'text')
      .addColumn('desktopAddress', 'text')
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
