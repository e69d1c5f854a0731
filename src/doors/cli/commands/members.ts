import type { Invitation, InviteInput, MemberInfo, SignInLinkInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { dayAndTime, table } from "../render/layout.js";

const LOCAL_SERVER = "http://127.0.0.1:4747";

const renderLink = ({ name, role, link, expires }: Invitation) =>
  `This link signs ${name} in as ${role}. It works once, until ${dayAndTime(expires)}:\n${link}`;

const row = ({ name, role, status }: MemberInfo) => [name, role, status];

export const members: Define = (command, cli) => {
  command
    .command("invite <name>")
    .description("Add a person, and print the single-use link that signs them in")
    .option("--role <role>", "admin or member (the default)")
    .option("--expires <when>", "a span or a date, at most 30 days away (default: 7d)")
    .option("--url <address>", "where the server is reached", LOCAL_SERVER)
    .option("--recover", "let someone who has joined before back in, and end their sign-ins")
    .action(
      cli.call(
        (acervo, name: string, options: InviteInput) => acervo.members.invite(name, options),
        renderLink,
      ),
    );
  command
    .command("link")
    .description("Print a single-use link that signs you in on another device")
    .option("--expires <when>", "a span or a date, at most 30 days away (default: 15m)")
    .option("--url <address>", "where the server is reached", LOCAL_SERVER)
    .action(
      cli.call((acervo, options: SignInLinkInput) => acervo.members.link(options), renderLink),
    );
  command
    .command("list")
    .description("List the owner, admins and members")
    .action(
      cli.call(
        (acervo) => acervo.members.list(),
        ({ items }) => table(items.map(row)),
      ),
    );
  command
    .command("role <name> <role>")
    .description("Make someone an admin or a member")
    .action(
      cli.call(
        (acervo, name: string, role: "admin" | "member") => acervo.members.role(name, role),
        ({ name, role }) => `${name} is now ${role === "admin" ? "an admin" : "a member"}`,
      ),
    );
  command
    .command("remove <name>")
    .description("Remove a member, and end their tokens and sign-ins")
    .action(
      cli.call(
        (acervo, name: string) => acervo.members.remove(name),
        ({ name }) => `Removed ${name}. What they wrote stays.`,
      ),
    );
};
