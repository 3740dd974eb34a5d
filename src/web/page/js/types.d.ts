// The shapes of the API's JSON. tools/site/types.js generates those of `schema.js` from its description.

import type * as Api from "./schema.js";

export type * from "./schema.js";
/** The page has some codes of its own. */
export type Problem = Omit<Api.Error, "code"> & { code: string };
export type TreeData = Api.Tree;

/** Any of a rule set, as in a link. */
export type Asked = { [name in keyof Api.RuleSet]?: Api.RuleSet[name] | string };

export type Limits = Pick<Api.RuleSet, "draw_limit" | "endgame_limit">;

/** The page states all of a game's rules. */
export type Game = Omit<Api.Game, "rules"> & { rules: Api.Rules; start?: string; moves: string[] };
export type Played = Api.PgnRequest & { game: Game };
export type RoomAction = ["move", Api.Ply] | ["resign", object] | ["draw" | "rematch", Api.Offer];
