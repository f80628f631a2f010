-- The array slots of world and entity tables, as bindings/support/binding.h names them.
return {
  CORE = 1,

  ENTITIES = 2,
  ON_ERROR = 3,
  ON_REMOVED = 4,
  ON_MESSAGE = 5,
  FIXTURES = 6,

  ID = 2,
  HOOKS = 3,
  STATES = 4,
}
