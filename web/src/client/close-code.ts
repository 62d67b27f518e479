// The close codes that a client acts on. They are a module and not an object, so that a bundle has only their numbers.

export const normal = 1000;
/** Text, or a message that has no place at that point of the connection. */
export const wrongMessage = 1002;
export const broken = 1006;
/** A message that can't be decoded. */
export const badMessage = 1007;
export const tooLarge = 1009;
export const silence = 4001;
export const lateHello = 4002;
export const noInstance = 4900;
export const otherSchema = 4901;
export const replaced = 4902;
export const seatGone = 4903;
export const otherNode = 4904;
