-- The array slots of world and entity tables, which the C side reads. See bindings/support/binding.h.
return {
  CORE = 1,

  ENTITIES = 2,
  ON_ERROR = 3,
  ON_REMOVED = 4,

  ID = 2,
  HOOKS = 3,
  STATES = 4,
}
