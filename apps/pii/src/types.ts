/** Each kind of detail: its type where it is the author's, which the competition scores, and where it is not. */
export const TYPES = {
  name: { own: 'NAME_STUDENT', other: 'NAME_OTHER' },
  email: { own: 'EMAIL', other: 'EMAIL_OTHER' },
  username: { own: 'USERNAME', other: 'USERNAME_OTHER' },
  id: { own: 'ID_NUM', other: 'ID_OTHER' },
  phone: { own: 'PHONE_NUM', other: 'PHONE_OTHER' },
  url: { own: 'URL_PERSONAL', other: 'URL_OTHER' },
  address: { own: 'STREET_ADDRESS', other: 'ADDRESS_OTHER' },
} as const;

export type Kind = keyof typeof TYPES;
export type Owner = 'own' | 'other';

export const KINDS = Object.keys(TYPES) as readonly Kind[];
export const SCORED_TYPES: readonly string[] = KINDS.map((kind) => TYPES[kind].own);
export const UNSCORED_TYPES: readonly string[] = KINDS.map((kind) => TYPES[kind].other);

/** The author's or anybody else's. */
export const isNameType = (type: string | undefined): boolean => type === TYPES.name.own || type === TYPES.name.other;
