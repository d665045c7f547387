import { sql } from 'kysely';
import { required, user, type Builder } from './columns.ts';

export async function up({ schema }: Builder): Promise<void> {
  const steps = [
    schema.createIndex('usersByKind').on('users').columns(['kind', 'searchName']),
    schema
      .createIndex('usersByEmail')
      .on('users')
      .expression(sql`lower(email)`),

    schema
      .createTable('contacts')
      .addColumn('ownerId', 'text', user)
      .addColumn('contactId', 'text', user)
      .addColumn('state', 'text', required)
      .addColumn('mayChat', 'integer', required)
      .addColumn('unacceptedSends', 'integer', required)
      .addColumn('greeting', 'text', required)
      .addColumn('isFavorite', 'integer', required)
      .addColumn('isBlocked', 'integer', required)
      .addColumn('version', 'bigint', required)
      .addColumn('createdAt', 'bigint', required)
      .addPrimaryKeyConstraint('contactsKey', ['ownerId', 'contactId']),
    schema.createIndex('contactsByVersion').on('contacts').columns(['ownerId', 'version']),
    schema.createIndex('contactsByContact').on('contacts').column('contactId'),

    schema
      .createTable('contactGroups')
      .addColumn('ownerId', 'text', user)
      .addColumn('id', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('contactIds', 'text', required)
      .addPrimaryKeyConstraint('contactGroupsKey', ['ownerId', 'id']),

    schema
      .createTable('reports')
      .addColumn('reporterId', 'text', user)
      .addColumn('reportedId', 'text', user)
      .addColumn('reason', 'text', required)
      .addColumn('createdAt', 'bigint', required)
      .addPrimaryKeyConstraint('reportsKey', ['reporterId', 'reportedId']),

    schema
      .createTable('options')
      .addColumn('userId', 'text', user)
      .addColumn('name', 'text', required)
      .addColumn('value', 'text', required)
      .addPrimaryKeyConstraint('optionsKey', ['userId', 'name']),
  ];
  for (const step of steps) await step.execute();
}
