import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

export type Builder = Pick<Kysely<unknown>, 'schema'>;
type Column = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

export const required: Column = (column) => column.notNull();
export const key: Column = (column) => column.notNull().primaryKey();
export const user: Column = (column) => column.notNull().references('users.id').onDelete('cascade');
export const conversation: Column = (column) =>
  column.notNull().references('conversations.id').onDelete('cascade');
