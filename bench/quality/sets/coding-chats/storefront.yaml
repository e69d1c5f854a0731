conversations:
  - id: c1
    at: 2026-03-02T09:00:00Z
    messages:
      - id: c1m1
        speaker: user
        text: |-
          Starting a new project today and I'd like you along for the whole thing. My cousin has a small tea shop and currently takes online orders through a contact form and bank transfers, which is as bad as it sounds. I said I'd build her a proper web shop. About 140 teas, most in three bag sizes, plus some pots and cups. She ships from the back room in Germany, to Germany and Austria only.

          I want Next.js with the App Router, TypeScript and Postgres. I did seven years of Django at an insurance company so SQL doesn't scare me, but React server components are new to me. Target is to be live in the second half of April. Where would you start?
      - id: c1m2
        speaker: assistant
        text: |-
          For a shop with about 140 teas and a launch in the second half of April, I'd build in this order, so that each step leaves you with something your cousin can click on:

          1. **Catalogue.** Products, variants (the bag sizes), categories, photos. Read-only pages are the gentlest introduction to server components: an async function that queries the database and returns markup, a lot like a Django view and its template in one file.
          2. **Cart.** The first place you need mutations, cookies and a little client state.
          3. **Checkout and payments.** The part where bugs cost money. Leave the most time for it, especially for webhooks and stock.
          4. **Admin.** Editing prices, seeing orders, marking them shipped. There is no free Django admin here, so keep it plain.
          5. **CI and deploys.** Tests, migrations, backups, monitoring.

          As a starting stack I'd suggest:

          - Prisma for database access, since its schema file and migrations will feel close to Django models
          - Zod for validating anything that comes from a form
          - Stripe for payments
          - Vitest for unit tests and Playwright for the browser
          - Vercel for hosting, with a managed Postgres in an EU region

          One rule from day one: store money as integer cents, never as floats, and format it only at the edge of the UI. Consumer prices in Germany are shown with VAT included, so store the gross price and derive the tax from it.

          Since server components are the new part, here is a rough map of the pieces:

          | What you need | Where it goes in the App Router |
          | --- | --- |
          | URL routing | folders under `app/`, with `[slug]` for parameters |
          | A page that reads data | `page.tsx`, an async server component |
          | A base template | `layout.tsx`, which wraps everything below it |
          | Handling a form POST | a server action |
          | An endpoint for other systems | `route.ts` |
          | Settings | environment variables, validated once at startup |

          A product page ends up about this small:

          ```tsx
          export default async function ProductPage({ params }: { params: Promise<{ slug: string }> }) {
            const { slug } = await params;
            const product = await loadProduct(slug);
            if (!product) notFound();
            return <ProductDetails product={product} />;
          }
          ```

          The habit to build is to keep components on the server until they need state or an event handler, and then to move only the smallest piece to the client. Anything you pass to a client component is sent to the browser, so don't hand over a whole database row if it has her purchase prices in it.

          It's also worth asking your cousin now how she handles an order today, step by step, from reading the mail to taping the box. The admin should follow that routine, and it's much cheaper to learn about it before the tables exist.

          Shall I scaffold the project and draft the schema?
      - id: c1m3
        speaker: user
        text: |-
          Yes. Prisma and Vercel are fine, go with those. Use pnpm. And please no default exports except where Next forces them, and no index.ts files that only re-export stuff, I can never find anything in codebases that do that.
      - id: c1m4
        speaker: assistant
        text: |-
          Scaffolded with pnpm, strict TypeScript and ESLint. Here is the first cut of the schema:

          ```prisma
          model Product {
            id          Int       @id @default(autoincrement())
            slug        String    @unique
            name        String
            description String
            vatRate     Int
            archivedAt  DateTime?
            variants    Variant[]
          }

          model Variant {
            id          Int     @id @default(autoincrement())
            productId   Int
            product     Product @relation(fields: [productId], references: [id])
            sku         String
            label       String
            weightGrams Int
            priceCents  Int
            stock       Int     @default(0)
            retiredAt   DateTime?
          }

          model OrderLine {
            id             Int    @id @default(autoincrement())
            orderId        Int
            variantId      Int
            productName    String
            unitPriceCents Int
            vatRate        Int
            quantity       Int
          }
          ```

          Every product has at least one variant, even a teapot that comes in a single size, so the cart never needs a special case. `vatRate` sits on the product because tea and teaware are taxed differently. `weightGrams` is there for shipping and for the price per kilo that has to appear next to packaged food.

          I've left out `Order` and `Cart` until we talk about checkout.
      - id: c1m5
        speaker: user
        text: |-
          OrderLine has productName and unitPriceCents and also a variantId. That's duplicated data, my old team lead would have bounced this in review. Can't we just join?
      - id: c1m6
        speaker: assistant
        text: |-
          It looks like duplication, but the two columns record different facts. The variant says what a bag costs today. The order line says what one customer agreed to pay on one particular day.

          If you join, then the moment your cousin raises a sencha from 8.90 to 9.50, or renames it for the new harvest, every old order silently changes with it. Reprinted invoices would no longer match what was charged, and a refund would be calculated from the wrong amount. The same goes for the VAT rate, which governments do change. So the line takes a snapshot at purchase time and is never updated; `variantId` stays only for stock and sales statistics.
      - id: c1m7
        speaker: user
        text: |-
          Fair. Next thing: I want the database itself to refuse negative stock, and SKUs should be unique only among variants that aren't retired, because she reuses them every harvest. I also assume we'll need row locks at checkout. How do I say all that in the schema file?
      - id: c1m8
        speaker: assistant
        text: |-
          In SQL those three are short:

          ```sql
          ALTER TABLE variants ADD CONSTRAINT stock_not_negative CHECK (stock >= 0);
          CREATE UNIQUE INDEX variants_live_sku ON variants (sku) WHERE retired_at IS NULL;
          SELECT * FROM variants WHERE id = $1 FOR UPDATE;
          ```

          With our Prisma setup, you'd generate an empty migration with `--create-only` and paste the first two in by hand, and the lock would go through `$queryRaw`, where you supply the result type yourself. It works, and plenty of shops run like that.

          The alternative is Drizzle, where the schema is TypeScript and all three are part of the normal API:

          ```ts
          (t) => [
            check("stock_not_negative", sql`${t.stock} >= 0`),
            uniqueIndex("variants_live_sku").on(t.sku).where(sql`${t.retiredAt} is null`),
          ]
          ```

          Prisma has the friendlier nested writes and more tutorials. Drizzle is closer to SQL and expects you to know it. With three tables written, switching would take a few minutes; in a month it would take a weekend.
      - id: c1m9
        speaker: user
        text: |-
          Then let's switch now. If the constraints live in hand-edited migrations the schema file is lying to me, and I don't want the locking query, the most dangerous one in the shop, to be the one untyped raw string. Drizzle it is, rip the other one out.
      - id: c1m10
        speaker: assistant
        text: |-
          Done. The tables are now in `src/db/schema.ts`, the first migration is in `drizzle/`, and the old client and its generate step are gone. I also added a `compose.yaml` with Postgres 16, and a Redis container in case we want it for carts. Start both with `docker compose up -d`, then run `pnpm db:migrate`.
      - id: c1m11
        speaker: user
        text: |-
          Migration ran. The fan is going like a hair dryer though, this is a 2019 ThinkPad with 8 GB running Fedora and it doesn't love containers plus the dev server plus a browser. Anyway. Carts: what are the options? Do we really need Redis for that?
      - id: c1m12
        speaker: assistant
        text: |-
          There are three usual places to keep a cart.

          **In the browser (localStorage or a cookie)**
          - No server state and nothing to clean up.
          - With localStorage the server can't render the cart, so the badge in the header flickers on every page load.
          - You have to revalidate everything at checkout, since the customer can edit it.

          **In Redis**
          - Very fast, and expiry is built in.
          - The standard answer in articles about large shops.
          - Product data still has to be fetched from the database for each line.

          **In Postgres**
          - A `carts` table and a `cart_items` table, with a random cart id in an httpOnly cookie.
          - Foreign keys keep lines from pointing at variants that no longer exist.
          - Needs a small job to remove old rows.

          Whichever you choose, keep only variant ids and quantities in the cart and look the prices up fresh on each render. Never trust a price that came from the client. Cap the quantity per line as well, or somebody will order 9,999 teapots to see what happens.

          There are also some behaviours to decide on that don't depend on the storage:

          1. **Does adding to the cart hold stock?** It shouldn't. Most carts are abandoned, and the last teapot would be blocked by someone who was only browsing. Hold stock only once payment starts.
          2. **What if an item sells out while it's in a cart?** Keep the line, mark it as unavailable and leave it out of the total. Removing it silently makes people think that the site lost it.
          3. **What if the price changes?** Show the current one. The cart is a shopping list, not an offer.
          4. **Two tabs at once?** Send "add one" and not "set the quantity to three", so that neither tab overwrites the other.
          5. **When is it emptied?** After the payment is confirmed, and not when checkout begins, or anyone who presses the back button has to start again.

          The rest of the app only needs to see a small surface:

          ```ts
          type CartLine = { variantId: number; quantity: number; unitPriceCents: number; available: boolean };
          type Cart = { id: string; lines: CartLine[]; subtotalCents: number };

          getCart(): Promise<Cart | null>;
          addToCart(form: FormData): Promise<void>;
          removeFromCart(variantId: number): Promise<void>;
          ```

          For this shop I'd use Postgres and have taken Redis back out of the compose file. At a few dozen orders a day its speed would be invisible, while it would be a second service to pay for, secure and keep alive, and turning a cart into an order could no longer happen in a single transaction with the stock update.
      - id: c1m13
        speaker: user
        text: |-
          Good, fewer moving parts. Keep abandoned carts for 30 days. She wants free shipping from 50 euros, otherwise 4.90 flat, so show a "x euros to go" hint in the cart. And when someone starts paying, hold their items for 15 minutes or so.
      - id: c1m14
        speaker: assistant
        text: |-
          I've put those in one place so they're easy to change:

          ```ts
          // src/config/shop.ts
          export const CART_TTL_DAYS = 30;
          export const FREE_SHIPPING_FROM_CENTS = 5000;
          export const FLAT_SHIPPING_CENTS = 490;
          export const RESERVATION_MINUTES = 15;
          export const MAX_QUANTITY_PER_LINE = 20;
          ```

          Abandoned carts are kept for 30 days counted from the last change, and the cookie has the same lifetime. Shipping is free from 50 euros, and below that the cart shows how much is missing. The 15 minute hold is only a constant for now; we'll wire it up together with payments.

          Adding to the cart is a server action. It validates the input with Zod, creates the cart on first use, and upserts the line:

          ```ts
          await db
            .insert(cartItems)
            .values({ cartId, variantId, quantity })
            .onConflictDoUpdate({
              target: [cartItems.cartId, cartItems.variantId],
              set: { quantity: sql`least(${cartItems.quantity} + ${quantity}, ${MAX_QUANTITY_PER_LINE})` },
            });
          ```

          Note that cookies can be set in a server action or route handler but not while rendering a page, which is why the cart is created on the first add and not on the first visit.
      - id: c1m15
        speaker: user
        text: |-
          Cart works but I get a red overlay on the product page as soon as it loads:

          ```
          Error: Hydration failed because the server rendered text didn't match the client.
            <VariantPicker variants={[...]}>
              <Price cents={890}>
                <span className="price">
          +       8,90 €
          -       €8.90
          ```

          The component is just this:

          ```tsx
          "use client";
          export function Price({ cents }: { cents: number }) {
            return (
              <span className="price">
                {(cents / 100).toLocaleString(undefined, { style: "currency", currency: "EUR" })}
              </span>
            );
          }
          ```

          I thought "use client" meant it only runs in the browser? A forum post says to add suppressHydrationWarning.
      - id: c1m16
        speaker: assistant
        text: |-
          Client components are rendered twice: once on the server for the initial HTML, and again in the browser, and React expects identical output. Passing `undefined` as the locale means "whatever this machine uses", which is English in your Node process and German in your browser.

          `suppressHydrationWarning` would only hide the message and leave the wrong text on screen. Pin the locale in one shared formatter:

          ```ts
          // src/lib/money.ts
          const eur = new Intl.NumberFormat("de-DE", { style: "currency", currency: "EUR" });

          export function formatCents(cents: number): string {
            return eur.format(cents / 100);
          }
          ```

          Use `formatCents` everywhere and both sides produce `8,90 €`. When you write tests for it, be aware that the space before the euro sign is a non-breaking one.
      - id: c1m17
        speaker: user
        text: |-
          that did it. you wrote "Warenkrob" in the header btw
      - id: c1m18
        speaker: assistant
        text: |-
          Fixed the typo.
      - id: c1m19
        speaker: user
        text: |-
          Now photos. She had a friend shoot everything and sent me a folder of 11 GB, each file straight off the camera, 6000 by 4000. I dropped five into /public to try and the category page takes ages. What should I be doing with these?
      - id: c1m20
        speaker: assistant
        text: |-
          Photos are usually most of a shop's page weight, so this is worth getting right early.

          **Where they live.** Not in `/public` and not in git. Your cousin has to be able to add a tea without a deploy, so they belong in an S3-compatible bucket, served from something like `img.example.com`, with only the object name stored in the database.

          **How they're shown.** Use `next/image` with a truthful `sizes` attribute. Without it the browser may fetch a full-width image for a small tile:

          ```tsx
          <Image
            src={photo.url}
            alt={photo.alt}
            width={photo.width}
            height={photo.height}
            sizes="(max-width: 640px) 50vw, 25vw"
          />
          ```

          Load the main photo on the product page eagerly and leave the rest lazy. Always supply width and height so that the layout doesn't jump while they load.

          **Alt text.** Make it a required field in the admin form. "Rolled dark green leaves in a white dish" is useful; the product name repeated is not.

          **File names.** Put a content hash in the name, so a replaced photo gets a new URL and you can cache forever.

          **Uploading.** Server actions accept only small request bodies by default, so a camera file will be rejected with a rather unhelpful error. Use a route handler behind the admin check, look at the actual contents and not the extension, and show a progress bar, because the shop's connection is probably slower than yours.

          **The table.** One product can have several photos, in an order she chooses:

          ```ts
          export const photos = pgTable("photos", {
            id: serial("id").primaryKey(),
            productId: integer("product_id").notNull().references(() => products.id),
            objectName: text("object_name").notNull(),
            alt: text("alt").notNull(),
            width: integer("width").notNull(),
            height: integer("height").notNull(),
            position: integer("position").notNull().default(0),
          });
          ```

          **Consistency.** A grid looks tidy when every tile has the same shape. Crop in CSS with `object-fit: cover` and leave the file itself uncropped, so a later redesign doesn't mean uploading everything again. Products with no photo yet should get a neutral placeholder of the same shape.

          **Measuring.** Judge the speed on a production build with the network throttled. The dev server optimises each image on its first request, so it always feels worse than the real thing will.

          **The source files.** Don't make the optimiser chew on 24 megapixel originals. My recommendation is to run each upload through `sharp` once: apply the rotation, scale to 1600 pixels on the long edge, drop the EXIF data and save as WebP at quality 80. That lands at roughly 150 to 250 KB per photo and still looks crisp when zoomed. The originals can stay on her own disk.
      - id: c1m21
        speaker: user
        text: |-
          ok go on, do search next
      - id: c1m22
        speaker: assistant
        text: |-
          With 140 products you don't need a search service. I've added a simple version in Postgres:

          ```ts
          export function searchProducts(term: string) {
            const pattern = `%${escapeLike(term)}%`;
            return db
              .select()
              .from(products)
              .where(and(isNull(products.archivedAt), ilike(products.name, pattern)))
              .limit(24);
          }
          ```

          The search box is a plain GET form pointing at `/suche?q=`, so results can be bookmarked and it works before any JavaScript has loaded. `ILIKE` takes care of upper and lower case. An empty result shows the categories, so that nobody lands on a dead end.
      - id: c1m23
        speaker: user
        text: |-
          Too simple. "mate" doesn't find "Maté Verde" and "krauter" doesn't find "Kräutergarten", and nobody types accents on a phone. I tried fixing it myself with the unaccent extension:

          ```sql
          CREATE INDEX products_name_search ON products USING gin (unaccent(name) gin_trgm_ops);
          ```
          ```
          ERROR:  functions in index expression must be marked IMMUTABLE
          ```

          Also on the results page, those little stock dots you added are useless to me, I'm red-green colour blind and they all look the same brownish. Put words there.
      - id: c1m24
        speaker: assistant
        text: |-
          The dots are now labels: "Auf Lager", "Nur noch wenige" and "Ausverkauft".

          You were on the right track with the extension. Postgres refuses the index because the one-argument `unaccent` depends on which dictionary the search path finds, so it is only marked stable. Wrap it in your own function that names the dictionary explicitly:

          ```sql
          CREATE EXTENSION IF NOT EXISTS unaccent;
          CREATE EXTENSION IF NOT EXISTS pg_trgm;

          CREATE FUNCTION fold_text(text) RETURNS text
            LANGUAGE sql IMMUTABLE PARALLEL SAFE STRICT
            AS $$ SELECT lower(public.unaccent('public.unaccent', $1)) $$;

          CREATE INDEX products_name_search ON products USING gin (fold_text(name) gin_trgm_ops);
          ```

          Then apply the same function to both sides of the comparison:

          ```sql
          WHERE fold_text(name) LIKE '%' || fold_text($1) || '%'
             OR fold_text($1) <% fold_text(name)
          ORDER BY word_similarity(fold_text($1), fold_text(name)) DESC
          ```

          Now "mate" finds "Maté Verde" and "krauter" finds "Kräutergarten". The second condition adds some tolerance for misspellings, so "darjeling" works too. I've put it in a custom migration.
      - id: c1m25
        speaker: user
        text: |-
          Works, nice. What about logins? I'm tempted to do the whole account thing with order history and saved addresses and wishlists.
      - id: c1m26
        speaker: assistant
        text: |-
          Accounts with order history, saved addresses and wishlists are a bigger job than they look. They bring along:

          - sign-up, address verification and recovery flows
          - merging an anonymous cart into the account's cart at login
          - deletion and data export requests
          - rate limiting on every one of those forms
          - support mail from people who can't get in

          What customers get out of it is mostly not retyping an address, and their browser's autofill already does that. Being forced to register is also one of the classic reasons for giving up at checkout.

          There are three reasonable levels:

          1. Guests only, with a signed link in the confirmation mail that opens the order's status page.
          2. Guests by default, plus optional sign-in by emailed link for an order history.
          3. Full accounts with profiles.

          You can move from 1 to 2 later without a data migration, because orders already carry an email address. The admin area needs a login regardless, but that is two known people and an allowlist.
      - id: c1m27
        speaker: user
        text: |-
          You're right, I'm gold plating. I only get Mondays, Thursdays and the odd Wednesday for this, about 12 hours a week all told, the rest is client work. Level 1 then: everybody buys as a guest and gets the status link, no customer logins at all. Admin gets emailed links for the two of us.
      - id: c1m28
        speaker: assistant
        text: |-
          The admin login is in. Links are single use and valid for 15 minutes, sessions last 14 days, and only the two addresses in `ADMIN_EMAILS` can request one. In development the link is printed to the terminal, since we have no mail provider yet.

          One thing that differs from Django: a check in the admin layout is not enough. Server actions are endpoints of their own and can be called without rendering the layout, so each one starts with the guard:

          ```ts
          export async function updateVariant(input: unknown) {
            await requireAdmin();
            const data = variantSchema.parse(input);
            await db.update(variants).set(data).where(eq(variants.id, data.id));
          }
          ```

          Think of `requireAdmin()` as `@login_required`, except that nothing reminds you when you forget it. I added a test that imports every admin action and checks that it rejects a call without a session.
      - id: c1m29
        speaker: user
        text: |-
          Last thing for today is getting her spreadsheet in. It's a CSV out of Excel and looks like this:

          ```
          Name;Kategorie;50g;100g;250g;Bestand
          Sencha Morgentau;Grüntee;4,90;8,90;19,90;12/30/8
          Kräutergarten;Kräuter;3,50;5,90;;20/14/
          Maté Verde;Mate;;5,40;11,90;/9/4
          ```

          Empty cell means she doesn't sell that size. Yes the stock column is three numbers with slashes. Don't ask.
      - id: c1m30
        speaker: assistant
        text: |-
          I won't ask. The importer is `scripts/import-products.ts`:

          - It reads the file as Windows-1252, which is what her Excel produced, so the umlauts survive on the way in.
          - It splits on semicolons and creates one variant for each price that isn't empty.
          - Prices are parsed as text, by splitting at the comma, so `19,90` becomes 1990 without passing through a float.
          - It upserts by slug, so you can run it again after she corrects the sheet.
          - Everything happens in one transaction, and `--dry-run` prints what would change.

          The dry run finds 138 products and 371 variants. Two rows are rejected: line 44 has the price "auf Anfrage", and line 97 has stock for a size with no price. Those are questions for your cousin.

          Teaware isn't in this sheet, so it will have to be entered through the admin form.
      - id: c1m31
        speaker: user
        text: |-
          I'll ask her. Imported the rest and it already looks like a shop. Stopping here, payments next time.
      - id: c1m32
        speaker: assistant
        text: |-
          Good place to stop. Before next time, ask her to open the Stripe account in the business's name, because verification can take several days. Test mode works straight away, so it won't block us.
  - id: c2
    at: 2026-03-19T13:30:00Z
    messages:
      - id: c2m1
        speaker: user
        text: |-
          Back on the tea shop. Catalogue, cart and admin are done and my cousin has been entering teapots all week. Stripe account is verified. Today I want to get from the cart to a paid order. I've seen shops with the card form right in the page and ones that send you off to Stripe, and I think the in-page one looks more professional?
      - id: c2m2
        speaker: assistant
        text: |-
          The in-page form does look more seamless. Here is how the two compare.

          **Payment Element, embedded in your page**
          - Full control of the layout, and the customer stays on your domain.
          - You build the address form, its validation and the order summary.
          - You handle the loading, declined and retry states.

          **Hosted Checkout, by redirect**
          - Logo and colours are configurable, the layout isn't.
          - Address collection, wallets and translations come with it.
          - New payment methods are a switch in the dashboard.

          The fees are the same, and in both cases card numbers never touch your server. In both cases, too, the order must be marked paid by a webhook and not by the customer reaching the thank-you page, because people close the tab or lose signal on the way back.

          The order goes through the same states either way:

          ```text
          pending --> paid --> shipped
             |          |
             v          v
          expired    refunded
          ```

          And the sequence on our side is the same too:

          1. The customer presses the checkout button in the cart.
          2. We recompute every price and the shipping from the database, ignoring whatever the browser thinks the total is.
          3. We create a pending order and reserve its stock.
          4. The customer pays, possibly with a detour through their banking app.
          5. Stripe calls our webhook, we verify the signature, and the order becomes paid.
          6. We empty the cart and send the confirmation email.

          The mistakes people commonly make are the same in both as well: creating the order only after payment, so that there's money with nothing to attach it to; mixing test and live configuration; forgetting that amounts are in cents; and copying the whole catalogue into Stripe, which leaves two price lists to keep in step. We'll pass names and amounts along with each payment, so that your database stays the only source.

          For development you'll want the Stripe CLI, which forwards events to your laptop, and the test cards for a decline and for a bank challenge as well as the one that always succeeds.

          I'd go with the redirect. You're one part-time developer with a month until launch, and the embedded route is about two extra weeks of address forms and bank-confirmation edge cases that you would then maintain alone. Also, a small shop nobody has heard of tends to gain trust from a payment page that people recognise.
      - id: c2m3
        speaker: user
        text: |-
          Two weeks I don't have. Redirect it is. Turn on cards, PayPal and SEPA direct debit. Oh and she did the sums on postage and wants free shipping to start at 60 now, not 50.
      - id: c2m4
        speaker: assistant
        text: |-
          Free shipping now starts at 60 euros (`FREE_SHIPPING_FROM_CENTS = 6000`), and the hint in the cart follows it. Here is the checkout action:

          ```ts
          export async function startCheckout() {
            const cart = await requireCart();
            const order = await createPendingOrder(cart);

            const session = await stripe.checkout.sessions.create(
              {
                mode: "payment",
                locale: "de",
                payment_method_types: ["card", "paypal", "sepa_debit"],
                line_items: order.lines.map(toLineItem),
                shipping_address_collection: { allowed_countries: ["DE", "AT"] },
                shipping_options: [shippingOptionFor(order.subtotalCents)],
                client_reference_id: order.id,
                expires_at: nowInSeconds() + RESERVATION_MINUTES * 60,
                success_url: `${env.SITE_URL}/danke?order=${order.id}`,
                cancel_url: `${env.SITE_URL}/warenkorb`,
              },
              { idempotencyKey: `checkout-${order.id}` },
            );

            redirect(session.url!);
          }
          ```

          `createPendingOrder` copies names and prices into the order lines and takes the items out of stock. If the session expires unpaid, a webhook puts them back. Keep `redirect` outside any try/catch, since it works by throwing.
      - id: c2m5
        speaker: user
        text: |-
          ```
          StripeInvalidRequestError: The `expires_at` timestamp must be at least 30 minutes from Checkout Session creation.
              at startCheckout (src/checkout/actions.ts:18:19)
          ```
          so much for 15 minutes
      - id: c2m6
        speaker: assistant
        text: |-
          My mistake, Stripe doesn't allow a session that short. I've raised `RESERVATION_MINUTES` to 30, so the stock hold and the payment page run out together. The webhook handler is at `app/api/stripe/route.ts`; forward test events to it with `stripe listen --forward-to localhost:3000/api/stripe`.
      - id: c2m7
        speaker: user
        text: |-
          Test payment goes through but the order stays pending and every event comes back 400. I did rearrange your handler a bit because I wanted to log the event type first:

          ```ts
          export async function POST(req: Request) {
            const body = await req.json();
            console.log("stripe event", body.type);
            const event = stripe.webhooks.constructEvent(
              JSON.stringify(body),
              req.headers.get("stripe-signature")!,
              env.STRIPE_WEBHOOK_SECRET,
            );
            await handleEvent(event);
            return new Response(null, { status: 200 });
          }
          ```

          ```
          StripeSignatureVerificationError: No signatures found matching the expected signature for payload.
          <-- [400] POST http://localhost:3000/api/stripe
          ```
      - id: c2m8
        speaker: assistant
        text: |-
          "No signatures found matching the expected signature" very often means that the signing secret belongs to a different endpoint. The Stripe CLI has its own, which is not the one shown in the dashboard. Things to check:

          1. Copy the value that `stripe listen` prints at startup into `.env.local`.
          2. Make sure that there are no quotes or trailing spaces around it.
          3. Restart the dev server so it's picked up.
          4. Confirm that the CLI is logged in to the same account as your test configuration.
          5. Check your system clock, since signatures older than five minutes are rejected.
      - id: c2m9
        speaker: user
        text: |-
          did all five, same error
      - id: c2m10
        speaker: assistant
        text: |-
          Then it's the body, and I should have seen it in your paste. The signature is computed over the exact bytes that were sent. Parsing the JSON and stringifying it again changes the whitespace, so it can never match. Read the request as text and hand that over untouched:

          ```ts
          export async function POST(req: Request) {
            const raw = await req.text();
            let event: Stripe.Event;
            try {
              event = stripe.webhooks.constructEvent(raw, req.headers.get("stripe-signature") ?? "", env.STRIPE_WEBHOOK_SECRET);
            } catch {
              return new Response("bad signature", { status: 400 });
            }
            console.log("stripe event", event.type);
            await handleEvent(event);
            return new Response(null, { status: 200 });
          }
          ```

          Your log line is still there, just after verification. Ignore any tutorial that tells you to set `bodyParser: false`; that's for the Pages Router.
      - id: c2m11
        speaker: user
        text: |-
          200s, order flips to paid. Now I'm being paranoid about stock. She has one-off handmade pots where there's literally one. I wrote a test that fires two checkouts at once for the same pot and both succeed, stock ends at 0 and there are two orders. The check constraint never fires. Current code:

          ```ts
          for (const line of cart.lines) {
            const [v] = await tx.select().from(variants).where(eq(variants.id, line.variantId));
            if (v.stock < line.quantity) throw new OutOfStock(v.id);
            await tx.update(variants).set({ stock: v.stock - line.quantity }).where(eq(variants.id, v.id));
          }
          ```

          And the test, in case I'm just testing it wrong:

          ```ts
          const pot = await makeVariant({ stock: 1 });
          const [a, b] = await Promise.all([makeCart([pot]), makeCart([pot])]);
          const results = await Promise.allSettled([createPendingOrder(a), createPendingOrder(b)]);
          expect(results.filter((r) => r.status === "fulfilled")).toHaveLength(1);
          ```

          It's inside a transaction so I assumed it was safe. I know it sounds unlikely for a shop this size, but she announces new pots to her regulars all at once and they do pounce.
      - id: c2m12
        speaker: assistant
        text: |-
          A transaction at the default isolation level doesn't stop two readers from seeing the same value. Both read 1, both pass the check, and both write 0, which is why the constraint has nothing to complain about.

          Lock the rows as you read them, all in one statement and always in the same order:

          ```ts
          const rows = await tx
            .select()
            .from(variants)
            .where(inArray(variants.id, cart.lines.map((l) => l.variantId)))
            .orderBy(variants.id)
            .for("update");

          for (const line of cart.lines) {
            const v = rows.find((r) => r.id === line.variantId)!;
            if (v.stock < line.quantity) throw new OutOfStock(v.id);
            await tx
              .update(variants)
              .set({ stock: sql`${variants.stock} - ${line.quantity}` })
              .where(eq(variants.id, v.id));
          }
          ```

          The second checkout now waits for the first to commit, sees 0, and gets `OutOfStock`. The `orderBy` matters: without it, two carts holding the same items in opposite order can deadlock. Keep the call to Stripe outside this transaction so that the locks are held for milliseconds.

          I ran your test 200 times and got exactly one order each time.
      - id: c2m13
        speaker: user
        text: |-
          Green here too. What if the expired webhook never arrives, is the pot stuck forever? And what about someone who pays at 29:59?
      - id: c2m14
        speaker: assistant
        text: |-
          Both are real cases. Stripe retries failed deliveries for up to three days, but you don't want a pot to be unavailable for that long, so I've added a sweeper that runs every minute and looks for pending orders past their hold.

          Webhooks in general deserve some distrust:

          - They can arrive twice. Each event id now goes into a `stripe_events` table with a unique constraint, in the same transaction as its effect.
          - They can arrive out of order. Status changes are conditional, so a paid order can't go back to expired.
          - They can arrive before the customer gets back to the site, or well after. The thank-you page polls for a few seconds and otherwise says that confirmation is on its way.

          The first two together look like this:

          ```ts
          await db.transaction(async (tx) => {
            const fresh = await tx
              .insert(stripeEvents)
              .values({ id: event.id, type: event.type })
              .onConflictDoNothing()
              .returning();
            if (fresh.length === 0) return; // seen before

            await tx
              .update(orders)
              .set({ status: "paid", paidAt: new Date() })
              .where(and(eq(orders.id, orderId), eq(orders.status, "pending")));
          });
          ```

          If anything in there throws, the event row is rolled back as well, we answer with a 500, and Stripe tries again later. Event types that we don't care about get a 200, otherwise they'd be retried for days and the endpoint would be flagged as failing.

          Before releasing anything, the sweeper asks Stripe for the state of the session. If it turns out to be paid, the webhook was lost, and the sweeper marks the order paid itself. If Stripe can't be reached, it leaves the order for the next round. A pot that stays unavailable for a few more minutes is a much smaller problem than a pot that is sold twice.

          I added tests for a duplicate event, for an expiry that arrives after the payment, and for two sweepers running at once. They take the current time as an argument, so none of them has to sleep.

          Your 29:59 customer is the awkward one. If the sweeper releases the pot at exactly 30:00 and the payment event lands at 30:04, somebody else may already have it in their checkout. So the two timers shouldn't be equal after all. I've split them: the payment page closes after 30 minutes, and the goods stay reserved for 35, with only the sweeper releasing them. That's the value in `RESERVATION_MINUTES` now.
      - id: c2m15
        speaker: user
        text: |-
          35 is fine. I tried the direct debit test account and the order just sits there, session completed but payment_status is "unpaid". Bug?
      - id: c2m16
        speaker: assistant
        text: |-
          Not a bug. SEPA direct debit is a delayed method: completing the session only means that the customer has given a mandate. The outcome arrives as a separate event, `checkout.session.async_payment_succeeded` or `async_payment_failed`, typically several business days later.

          To support it we'd need:

          - an `awaiting_funds` order status that the sweeper leaves alone
          - a mail saying that the order is received but not yet paid
          - a policy on whether to ship before the money is confirmed
          - handling for reversals, since the payer can take a debit back for eight weeks without giving a reason

          It's about half a day of code. The policy is more your cousin's call than ours.
      - id: c2m17
        speaker: user
        text: |-
          Just rang her. She ships same day and won't have parcels sitting on the shelf for a week waiting for a bank, and she got burned at a market once by someone who clawed a debit back after getting the goods. So take SEPA out. Cards and PayPal only, plus the phone wallets that come with cards.

          Next, confirmation mails. Whatever's cheap, I promised her the running costs would stay under 45 euros a month for everything except the payment fees, and I'm the one paying until the shop earns something.
      - id: c2m18
        speaker: assistant
        text: |-
          Direct debit is removed. For mail I've set up Resend: the free tier covers your volume, and the templates are React components, so they can reuse `formatCents`. Postmark and Amazon SES are the usual alternatives. The provider is hidden behind one `sendMail` function.

          You'll need to add the SPF and DKIM records for `mail.example.com`, and a DMARC record, or a good share of the confirmations will land in spam. Set the reply-to address to the mailbox she really reads.

          The flow is:

          1. The webhook marks the order paid and, in the same transaction, inserts a row into `outbox`.
          2. A job picks up unsent rows every minute with `FOR UPDATE SKIP LOCKED`.
          3. It sends each one and stamps `sent_at`, or raises `attempts` and backs off.

          ```ts
          await tx.insert(outbox).values({
            kind: "order_confirmation",
            orderId: order.id,
            recipient: order.email,
          });
          ```

          The mail has the order lines, the delivery address, the status link and a plain text part.
      - id: c2m19
        speaker: user
        text: |-
          A table and a job just to send an email? Seems like a lot. I'd have put await sendMail() in the webhook and gone for lunch.
      - id: c2m20
        speaker: assistant
        text: |-
          That works until the provider has a bad five minutes. A mail can't be rolled back, so there's no good place for that line. Put it before the commit, and a failed commit means that Stripe retries and the customer is thanked twice. Put it after, and if the send fails, the event is already recorded as handled, the retry is skipped, and someone who has paid never hears from you.

          With the row written in the same transaction, "paid" and "is owed a confirmation" become true together, and a provider outage only delays it. It's about forty lines, and the shipping notice will use it too.
      - id: c2m21
        speaker: user
        text: |-
          ok, convinced. Order numbers: the UUID is horrible to read over the phone. And her accountant wants invoice numbers too. Can they be the same thing, just a serial column?
      - id: c2m22
        speaker: assistant
        text: |-
          I'd keep them separate, because they have different audiences.

          **Order numbers** are for customers. They should be short and easy to say, and ideally not reveal how many orders the shop gets. Some options:

          - a plain sequence starting at 10000: simple, but competitors can read your volume from it
          - date plus counter, like `260319-04`: handy in the packing room, same leak
          - a prefix and six random characters without look-alikes, like `T-7KQ4MX`

          The UUID stays as the primary key whichever you choose.

          **Invoice numbers** are for the accountant, and get assigned only once an order is paid:

          ```sql
          UPDATE invoice_counters SET last_number = last_number + 1
          WHERE year = $1
          RETURNING last_number;
          ```

          That gives `2026-0001`, `2026-0002` and so on. I deliberately used a one-row-per-year counter table and not a serial column. A Postgres sequence doesn't give a number back when a transaction rolls back, so you'd get holes, and each hole looks like a deleted invoice that she may have to explain in a tax audit. The counter update rolls back together with everything else.
      - id: c2m23
        speaker: user
        text: |-
          Third option for orders, T- and six random characters, no 0/O or 1/I. Invoices as you have it.

          Now discount codes. She wants to print one on flyers for the spring market, 10 percent off, and maybe a fixed 5 euros for apologising to people. I guess people should be able to combine them?
      - id: c2m24
        speaker: assistant
        text: |-
          They can be combinable, but each combination is a rule you have to define. With 10 percent and 5 euros on a 40 euro cart, the total is 31.00 or 31.50 depending on which is applied first, and someone will write in about the difference.

          Questions that any discount system has to answer:

          - Can several codes be used on one order?
          - Does the free shipping threshold look at the subtotal before or after the discount?
          - Is there a minimum order value?
          - Is a use counted when checkout starts or when it's paid?
          - How is a fixed amount divided between tea at 7 percent VAT and teaware at 19?

          The last one is fiddly. I spread the discount over the lines in proportion to their value and give leftover cents to the lines with the largest remainders, so the parts always add up:

          ```ts
          allocate(500, [890, 890, 2400]); // [107, 106, 287]
          ```

          Each line stores its share, which also makes partial refunds straightforward later. Codes are compared without regard to case, since they'll be typed from paper.
      - id: c2m25
        speaker: user
        text: |-
          Ugh, no, forget combining. One code per order, entering a second one replaces the first. Count it when paid. No minimum.
      - id: c2m26
        speaker: assistant
        text: |-
          Implemented, with tests for expired codes, used-up codes and a fixed discount that is larger than the cart. You didn't say which subtotal counts for free shipping, so I used the one after the discount.
      - id: c2m27
        speaker: user
        text: |-
          Fine. One of the invoice tests is off by a cent:

          ```
          FAIL  src/invoices/totals.test.ts > three small bags
          AssertionError: expected 69 to be 68
          ```

          Three different teas at 3.50 each. I worked the 68 out by hand but it was late. Also stop mocking the db in these, I'd much rather have slow tests against real Postgres than fast ones against a fake. Mocks have lied to me too often.
      - id: c2m28
        speaker: assistant
        text: |-
          This time the code is right. The gross total is 1050 cents, and the VAT contained in it at 7 percent is 1050 × 7 / 107 = 68.69, which rounds to 69. You get 68 by cutting off the decimals. I've corrected the expectation.

          For reference, the invoice adds up the gross amounts for each rate and rounds once per rate:

          ```ts
          export function vatContained(grossCents: number, rate: number): number {
            return Math.round((grossCents * rate) / (100 + rate));
          }
          ```

          Rounding each line and then adding can drift by a cent or two on long orders. Shipping is divided between the rates in proportion to the goods. It's worth having the accountant look at one sample invoice with mixed rates before launch.

          The invoice tests now use the database from the compose file, and tables are truncated between tests. The suite went from 2 seconds to 9.
      - id: c2m29
        speaker: user
        text: |-
          Good. I read a horror story about a tiny shop that got thousands of one euro payment attempts overnight from bots trying stolen cards. Should I be worried? Do I need a captcha?
      - id: c2m30
        speaker: assistant
        text: |-
          That's called card testing, and small shops get picked because they tend to be unguarded. The typical signs are a burst of declines, many different cards from a few addresses, and the cheapest item in the shop every time.

          You're in a decent position already. Stripe's hosted page has its own bot detection and shows a challenge when it's suspicious, and amounts are computed on your server, so nobody can make up a one euro payment.

          Your more exposed spot is the step before: starting a checkout reserves stock, so a dumb script could make the whole shop look sold out without paying a cent.

          I wouldn't add a captcha, which costs real customers and brings in another third party. What I recommend is limiting checkout starts to five per ten minutes for each IP address, allowing only one open session per cart, and turning on the Radar rule that blocks payments when the CVC check fails. The counter can be a small Postgres table. Revisit it only if you really see a wave of declines.
      - id: c2m31
        speaker: user
        text: |-
          Put that on the list for later. What's still missing on the payment side?
      - id: c2m32
        speaker: assistant
        text: |-
          It's in `TODO.md`. Still open on the payment side:

          - **Refunds.** For now she can do them in the Stripe dashboard, and we record the `charge.refunded` event. A button in the admin can come after launch.
          - **Invoice PDFs.** The numbers and totals exist, the document doesn't yet.
          - **Scheduling.** The sweeper and the outbox job both need to be triggered every minute in production. Locally they run from `pnpm jobs`.
          - **Live webhook endpoint.** It has its own signing secret, separate from the one for test mode.
          - **Legal pages.** Terms, withdrawal policy and imprint should come from her, not from us.
          - **One real purchase** with a real card before announcing anything.

          None of these changes the schema much, so it's a good time to commit.
      - id: c2m33
        speaker: user
        text: |-
          Committed. I'll have a go at the PDFs on my own. Thanks.
  - id: c3
    at: 2026-04-09T08:15:00Z
    messages:
      - id: c3m1
        speaker: user
        text: |-
          CI and deploy day. Launch is set for April 20. I wrote a GitHub Actions workflow and the tests can't reach the database:

          ```yaml
          jobs:
            test:
              runs-on: ubuntu-latest
              services:
                postgres:
                  image: postgres:16
                  env:
                    POSTGRES_HOST_AUTH_METHOD: trust
                    POSTGRES_DB: shop_test
              env:
                PGHOST: postgres
                PGUSER: postgres
                PGDATABASE: shop_test
              steps:
                - uses: actions/checkout@v4
                - uses: pnpm/action-setup@v4
                - uses: actions/setup-node@v4
                - run: pnpm install --frozen-lockfile
                - run: pnpm db:migrate
                - run: pnpm test
          ```

          ```
          Error: getaddrinfo EAI_AGAIN postgres
          ```

          I changed the host to localhost and then got ECONNREFUSED instead. Eleven commits called "fix ci" so far.

          ```
          Error: connect ECONNREFUSED 127.0.0.1:5432
              at TCPConnectWrap.afterConnect [as oncomplete]
           ELIFECYCLE  Command failed with exit code 1.
          ```

          Things I've tried: a sleep 20 before the migration, 127.0.0.1 spelled out, the alpine image, swearing. The container log at the bottom of the run says it's ready to accept connections, so it is there, somewhere. All 212 tests pass locally against the compose file.
      - id: c3m2
        speaker: assistant
        text: |-
          Each attempt was half right. The service name only works as a hostname when the job itself runs in a container. Yours runs directly on the runner, so `localhost` is correct, but then the port has to be published. Add a health check as well, so that the steps wait until the server accepts connections:

          ```yaml
          services:
            postgres:
              image: postgres:16
              env:
                POSTGRES_HOST_AUTH_METHOD: trust
                POSTGRES_DB: shop_test
              ports:
                - 5432:5432
              options: >-
                --health-cmd "pg_isready -U postgres"
                --health-interval 5s
                --health-retries 10
          env:
            PGHOST: localhost
          ```

          Trust authentication is fine for a throwaway container and nowhere else. While you're in there, give `setup-node` the option `cache: pnpm`, which saves about forty seconds per run.
      - id: c3m3
        speaker: user
        text: |-
          Twelfth time lucky. Add the Playwright suite too, all of it, all three browsers on every pull request. Then let's talk about production, because I was reading the Vercel pricing page last night and I'm not sure about it any more.
      - id: c3m4
        speaker: assistant
        text: |-
          Added: the full Playwright suite runs in Chromium, Firefox and WebKit on every pull request, against a production build, and uploads traces on failure.

          For production, what you need to run is the web app, two jobs that fire every minute, PDF generation and Postgres. The candidates:

          **Vercel**
          - The smoothest Next.js experience, with a preview for every branch.
          - The free plan isn't for commercial use, so it would be the paid one, plus a database from someone else.
          - Jobs become scheduled HTTP calls, as there is no long-running process.

          **Fly.io**
          - Runs a Docker image, in Frankfurt if you like.
          - A web process and a worker process can share that image.
          - You write the Dockerfile, and there are no previews unless you build them.

          **A plain VPS**
          - The cheapest by some way.
          - Operating system updates, TLS and database care are all yours.

          Wherever it ends up, a few things stay the same:

          1. **Keep the app and the database in one region.** A page makes several queries in a row, and an ocean between them turns 20 milliseconds into half a second.
          2. **Treat the disk as disposable.** Photos and invoices go to the bucket. Anything written locally is gone after the next deploy.
          3. **Validate configuration at startup.** A missing variable should stop the release, and not surface in the first customer's checkout.
          4. **Mind the `NEXT_PUBLIC_` variables.** They are baked in at build time, so a build made for staging carries staging's values with it.
          5. **Have a staging copy** with its own database and no real customer data.
          6. **Get a data processing agreement** from each provider, since orders contain names and addresses.

          When you compare prices, look beyond the headline figure. Outgoing traffic, image optimisation, database storage and backups are often billed separately, and free database tiers tend to go to sleep when idle, which the first visitor of the morning would feel. Set a billing alert on day one.

          Nothing we've written so far is tied to a host. The code uses the ordinary Postgres driver and an S3-compatible client, so moving later would take about a day, mostly spent on DNS and on copying the data.

          Any of them can handle the traffic. It comes down to how much operations work you want and what shape the jobs have.
      - id: c3m5
        speaker: user
        text: |-
          I added it up and the paid plan plus an outside database eats nearly all the money before mail and images. And the invoice PDFs I built use headless Chromium, which I spent a whole evening failing to squeeze into a serverless function. With a normal always-on process that and the minute jobs just work. So we drop Vercel and go to Fly, Frankfurt, one web machine and one worker, with a small managed Postgres. I'm not babysitting a VPS.
      - id: c3m6
        speaker: assistant
        text: |-
          Here's a multi-stage Dockerfile using Next's standalone output:

          ```dockerfile
          FROM node:22-slim AS build
          WORKDIR /app
          RUN corepack enable
          COPY package.json pnpm-lock.yaml ./
          RUN pnpm install --frozen-lockfile
          COPY . .
          RUN pnpm build && pnpm build:worker

          FROM node:22-slim
          WORKDIR /app
          RUN apt-get update && apt-get install -y --no-install-recommends chromium
          ENV NODE_ENV=production HOSTNAME=0.0.0.0
          COPY --from=build /app/.next/standalone ./
          COPY --from=build /app/dist ./dist
          COPY --from=build /app/drizzle ./drizzle
          USER node
          CMD ["node", "server.js"]
          ```

          And the relevant part of `fly.toml`:

          ```toml
          primary_region = "fra"

          [processes]
          web = "node server.js"
          worker = "node dist/worker.js"

          [http_service]
          processes = ["web"]
          internal_port = 3000
          force_https = true
          min_machines_running = 1
          ```

          Both machines have 512 MB to start with, and the database pool is set to 20 connections per process. I've made a staging app with the same configuration, which stops when idle. Use the remote builder for the image so it isn't built on your laptop.
      - id: c3m7
        speaker: user
        text: |-
          It's up on staging.example.com and looks like 1996. No styles, no logo, buttons do nothing. The HTML is all there with the right teas. Network tab is a wall of 404s for /_next/static/. Works fine with pnpm start locally.
      - id: c3m8
        speaker: assistant
        text: |-
          That's an omission in my Dockerfile. The standalone folder contains the server only; Next leaves out the built CSS and JavaScript and the `public` folder, on the assumption that a CDN will serve them. Add these two lines to the final stage, after the standalone copy:

          ```dockerfile
          COPY --from=build --chown=node:node /app/.next/static ./.next/static
          COPY --from=build --chown=node:node /app/public ./public
          ```

          `server.js` serves them by itself once they exist. `pnpm start` worked because it runs from the complete build directory.
      - id: c3m9
        speaker: user
        text: |-
          Pretty again. But during that second deploy the log had this for about a minute:

          ```
          error: remaining connection slots are reserved for roles with the SUPERUSER attribute
              at /app/node_modules/pg-pool/index.js:45:11
            code: '53300'
          ```

          I was clicking around and had the link checker running, nothing else. The plan says max 40 connections.
      - id: c3m10
        speaker: assistant
        text: |-
          It's arithmetic. Web and worker may each open 20, which is already the whole allowance, and during a deploy the old and new processes overlap for a moment. A few slots are also reserved for the provider.

          A larger pool isn't faster, either. A small database has one or two cores, and extra connections just queue inside Postgres instead of inside your app. I've changed it to 10 per process:

          ```ts
          export const pool = new Pool({
            max: env.DB_POOL_MAX, // 10
            idleTimeoutMillis: 30_000,
            connectionTimeoutMillis: 5_000,
          });
          ```

          Other things that commonly cause this error, none of which I found in your code:

          - creating a pool inside a request handler
          - hot reload creating a new pool on each save in development
          - checking out a client and not releasing it on the error path
          - calling a slow external API in the middle of a transaction

          PgBouncer would be the next step if you ever run many machines, but not with two.
      - id: c3m11
        speaker: user
        text: |-
          ok. How should migrations get run? I'm twitchy about this. At my old job I once ran a migration by hand in the wrong terminal tab and dropped a column on the live claims database, and we spent the weekend rebuilding it from logs. I never want to type a migrate command against production again.
      - id: c3m12
        speaker: assistant
        text: |-
          Then nobody types it. Fly has a release step that runs once, on a temporary machine with the new image, before any traffic moves:

          ```toml
          [deploy]
          release_command = "node dist/migrate.js"
          ```

          If it exits with an error, the deploy stops and the old version keeps serving. That's better than migrating at app startup, where web and worker would race each other.

          The old code runs against the new schema for a short while, so migrations need to be compatible in both directions:

          1. **Adding a column:** make it nullable or give it a default.
          2. **Renaming:** add the new one, write to both, backfill, switch reads, and remove the old one in a later deploy.
          3. **Dropping:** first ship code that no longer mentions it.
          4. **Locks:** the script sets `lock_timeout` to five seconds, so a blocked `ALTER TABLE` fails quickly and doesn't stall every checkout behind it.

          I've also added a CI step that runs `drizzle-kit generate` and fails if it produces a file, which catches a schema edit with no migration. And the local `db:migrate` script now refuses any host other than localhost, so the wrong tab can't hurt you.

          The script itself is small, and uses one connection of its own:

          ```ts
          const client = new Client({ application_name: "migrate" });
          await client.connect();
          try {
            await client.query("SET lock_timeout = '5s'");
            await migrate(drizzle(client), { migrationsFolder: "./drizzle" });
          } finally {
            await client.end();
          }
          ```

          Some habits that go with it:

          - Read the generated SQL before committing it. When you rename a column, the generator asks whether it's a rename or a new column, and the wrong answer produces a drop followed by an add.
          - Never edit a migration that has already run anywhere but on your laptop. Write another one.
          - Don't use `drizzle-kit push` outside of experiments, as it changes the database without leaving a file behind.
          - Keep large data corrections out of schema migrations, and write them as scripts that can safely run twice.
          - There are no down migrations here. Recreating a dropped column doesn't bring back its contents, so they offer less safety than they appear to.

          Given the story about the dropped column, CI now also fails on any new migration containing `DROP COLUMN` or `DROP TABLE`, unless the file has a comment saying that it's intended. That makes you stop and look once more.

          For the trigger, I've set every merge to main to deploy straight to production once the tests pass.
      - id: c3m13
        speaker: user
        text: |-
          Love the localhost guard. Meanwhile the PR run finished: 19 minutes, and one failure that passes when I rerun it.

          ```
          1) [webkit] › cart.spec.ts:14 › adds a tea to the cart
             Error: expect(locator).toHaveText(expected)
             Locator: getByTestId('cart-count')
             Expected: "1"
             Received: "0"
          ```

          ```ts
          await page.goto("/tee/sencha-morgentau");
          await page.getByRole("button", { name: "In den Warenkorb" }).click();
          await expect(page.getByTestId("cart-count")).toHaveText("1");
          ```

          Maybe one run in five. Never on my machine.
      - id: c3m14
        speaker: assistant
        text: |-
          An intermittent failure that only shows up in CI is usually timing, as shared runners are slow and uneven. The usual suspects are:

          - an assertion timeout that is too short for a cold server
          - tests sharing data while running in parallel
          - animations moving the target during the click
          - fixed sleeps that are long enough only on a fast machine

          The first request to a server action can take a few seconds, so I'd try giving that assertion longer:

          ```ts
          await expect(page.getByTestId("cart-count")).toHaveText("1", { timeout: 15_000 });
          ```

          I've pushed that, with the test repeated twenty times so we can see whether it helps.
      - id: c3m15
        speaker: user
        text: |-
          4 of 20 failed, they just take longer to fail now. In the trace there's no POST at all after the click.
      - id: c3m16
        speaker: assistant
        text: |-
          No POST is the clue. The button is in the server-rendered HTML, so Playwright clicks it straight away, but React hasn't attached the `onClick` handler yet and the click goes nowhere. No amount of waiting afterwards will help. A customer on a slow phone can hit the same thing.

          So the fix belongs in the component. Make it a real form, which submits with or without hydration:

          ```tsx
          <form action={addToCart}>
            <VariantRadios name="variantId" variants={variants} />
            <button type="submit">In den Warenkorb</button>
          </form>
          ```

          I removed the longer timeout and left the test as you wrote it. It has now passed 60 out of 60 in WebKit.
      - id: c3m17
        speaker: user
        text: |-
          So the flaky test was a real bug, humbling. 19 minutes is still unbearable though, and it'll burn through my free minutes. Move the browser tests to nightly only?
      - id: c3m18
        speaker: assistant
        text: |-
          Nightly only would bring a pull request down to about three minutes, but a broken checkout could then be merged in the morning and not be noticed until the next day.

          Here's where the time goes:

          | Step | Time |
          | --- | --- |
          | Install, lint, types | 1m 20s |
          | Vitest with Postgres | 1m 10s |
          | Next build | 1m 40s |
          | Downloading three browsers | 2m 00s |
          | 46 tests in three browsers | 12m 50s |

          Sharding would shorten the wait but use even more minutes. Caching the browsers helps a little. Most of those tests cover admin screens that rarely change.

          So I've split it. Pull requests run the six tests tagged `@smoke`, which cover search, cart and the handover to payment, in Chromium only. The complete suite in all three browsers runs at 02:00 every night on main and opens an issue if it fails. A pull request now takes a little over five minutes.
      - id: c3m19
        speaker: user
        text: |-
          Good, keep it like that. Backups next. The provider does daily snapshots, is that enough? Also the staging carts table already has 9,000 rows from the link checker and bots, so cut the cart lifetime to 14 days.
      - id: c3m20
        speaker: assistant
        text: |-
          Carts now expire after 14 days, and the worker deletes old ones each night.

          Snapshots are a good start, but they live in the same account as the database, so a billing problem or a wrong click can take both. I've added a second layer: at 03:00 the worker runs `pg_dump --format=custom` and uploads the file to a private bucket at a different provider. It keeps 30 daily and 12 monthly dumps.

          A few principles:

          - The upload role can write but not delete. Expiry is handled by the bucket's lifecycle rules.
          - Dumps contain customers' addresses, so they're encrypted at rest and stay in the EU.
          - Invoice PDFs are stored separately and aren't subject to this rotation.
          - With nightly dumps you can lose up to a day. Payments could be reconstructed from Stripe, but stock edits couldn't.

          Most importantly, a backup you've never restored is only a hope. Try loading one into your local database today, while nothing is on fire.
      - id: c3m21
        speaker: user
        text: |-
          Tried it with the staging dump, and good thing too:

          ```
          $ pg_restore -d shop shop-2026-04-09.dump
          pg_restore: error: could not execute query: ERROR:  role "shop_app" does not exist
          Command was: ALTER TABLE public.carts OWNER TO shop_app;
          pg_restore: error: could not execute query: ERROR:  relation "products" already exists
          pg_restore: warning: errors ignored on restore: 87
          ```
      - id: c3m22
        speaker: assistant
        text: |-
          The dump is fine. It refers to a role that exists only on the server, and you're loading it on top of tables that are already there. Use an empty database and skip ownership and grants:

          ```sh
          dropdb --if-exists shop_restore
          createdb shop_restore
          pg_restore --no-owner --no-privileges --exit-on-error -d shop_restore shop-2026-04-09.dump
          psql shop_restore -c "select count(*), max(created_at) from orders"
          ```

          `--exit-on-error` stops you from mistaking a half-loaded database for a good one, and the last line shows whether the data is as recent as you expect. To browse it, start the dev server with `PGDATABASE=shop_restore`. Leave the worker off, or it will try to send whatever was in the outbox.
      - id: c3m23
        speaker: user
        text: |-
          Restored, counts match. How will I know when the thing is down? I don't want a dashboard hobby. And I keep my phone on silent from ten at night, I'm not getting out of bed for tea.
      - id: c3m24
        speaker: assistant
        text: |-
          No dashboard hobby, then. Monitoring is usually described in layers:

          - **Availability:** can a customer load the site?
          - **Errors:** is the code throwing?
          - **Background work:** are the jobs still running?
          - **Performance:** latency, memory, slow queries.
          - **Business signals:** are orders still arriving?

          Large teams cover all five with metrics, tracing and a log pipeline. For a shop this size most of that would be graphs that nobody opens, and "no orders for three hours" is just a normal Tuesday morning. An alert is only worth having if you'd do something on receiving it.

          Logs are already JSON with the order number on each line, and they leave out names and addresses. That will be enough for investigating after the fact.

          It helps to think through how this particular shop could fail:

          1. **The web machine crashes.** The platform restarts it within seconds, and you'd probably never need to know.
          2. **The database is unreachable.** Cached pages may still load while every cart fails, so the home page looking fine proves little.
          3. **A release breaks one page.** Everything else is green, and customers rarely report it. They just leave.
          4. **The worker hangs.** People can pay, but no mail goes out and reserved stock is never released.
          5. **Stripe has an outage.** There's nothing for you to do but wait.

          For the second case I've made the health route touch the database:

          ```ts
          export const dynamic = "force-dynamic";

          export async function GET() {
            try {
              await pool.query("select 1");
              return Response.json({ ok: true, commit: env.GIT_COMMIT });
            } catch {
              return Response.json({ ok: false }, { status: 503 });
            }
          }
          ```

          It deliberately doesn't call Stripe or the mail provider, so their bad day doesn't get your machine marked as unhealthy. There's also a friendly error page now, with the shop's phone number on it, since a customer who can ring up is not a lost order.

          I'd set up exactly three things, all on free tiers: an outside uptime check that requests `/api/health` every minute and alerts after three failures; Sentry for exceptions, notifying only on new kinds of error; and a heartbeat that the worker pings after each outbox run and each backup, so that you hear when it goes quiet. The heartbeat is the one people skip, and a dead worker is invisible from the front page. Send all of them to email, to be read over breakfast.
      - id: c3m25
        speaker: user
        text: |-
          Will do those tonight. I've been thinking about merge = production and I don't like it after all. I merge half-finished thoughts at 11pm. Change it: main goes to staging automatically, and the live shop only updates when I push a version tag.
      - id: c3m26
        speaker: assistant
        text: |-
          Changed. The workflow has two jobs with separate environments, each with a deploy credential that is limited to its own app:

          ```yaml
          concurrency:
            group: deploy-${{ github.ref_type }}
            cancel-in-progress: false
          ```

          `cancel-in-progress` is off on purpose, since you don't want a deploy to be killed halfway through its migration. Each job ends by requesting the health route and checking that it reports the expected commit.

          Staging uses Stripe's test mode, sends all mail to a single catch-all inbox, and shows a striped banner with the word STAGING, so you can't confuse the two tabs.
      - id: c3m27
        speaker: user
        text: |-
          And Dependabot has opened 14 PRs since this morning. Do I just merge them all? turn it off?
      - id: c3m28
        speaker: assistant
        text: |-
          Neither. Fourteen separate pull requests train you to ignore them, and turning it off leaves you with a frightening upgrade a year from now.

          I'd have it bundle all minor and patch updates into one pull request a month, and let security fixes through immediately:

          ```yaml
          updates:
            - package-ecosystem: npm
              directory: /
              schedule:
                interval: monthly
              groups:
                routine:
                  update-types: [minor, patch]
          ```

          Take major versions of Next, Stripe and Drizzle one at a time, with the changelog open, and none at all in November or December, when she'll make a large part of the year's sales. Don't auto-merge anything. Close the current fourteen and let it regroup them.
      - id: c3m29
        speaker: user
        text: |-
          done. anything else before the 20th?
      - id: c3m30
        speaker: assistant
        text: |-
          A checklist for the days before launch:

          **Payments**
          - Register the live webhook endpoint and set its signing secret in production.
          - Check that PayPal is activated in live mode too.
          - Make one real purchase and refund it.

          **Data**
          - Run the product import one last time, then retire the spreadsheet.
          - Have her count the stock on the evening before.
          - Make sure that the invoice counter is at zero in production.

          **Mail**
          - Send a confirmation to a few different mail providers and look in the spam folders.
          - Open the status link from a phone.

          **Operations**
          - Confirm that the first production backup has arrived in the bucket.
          - Stop the worker on staging and see whether you get told.
          - Deploy once with no changes, so that launch day isn't the first time.

          **Content**
          - Shipping costs and the free shipping threshold must be the same in the cart, the footer and the terms.
          - Every tea needs its price per kilo.

          Then open quietly, and let her announce it a day or two later.
      - id: c3m31
        speaker: user
        text: |-
          Copied into the README. The staging banner covers the cart icon on mobile, can you nudge it
      - id: c3m32
        speaker: assistant
        text: |-
          Moved it above the header, so it pushes the page down and no longer overlaps anything.
  - id: c4
    at: 2026-04-29T17:40:00Z
    messages:
      - id: c4m1
        speaker: user
        text: |-
          We're live! Nine days, 163 orders, nothing caught fire. I placed the very first order myself, a 100 g bag of the smoked lapsang, and then forgot to refund it, so I'm officially customer number one.

          I have a list though. Most urgent: my cousin changed the price of a matcha in the admin yesterday, and the product page kept showing the old price while the cart showed the new one. A customer noticed. It corrected itself when I deployed something unrelated. I added caching to the catalogue queries just before launch, so it's probably my doing:

          ```ts
          export const getProduct = (slug: string) =>
            unstable_cache(() => loadProduct(slug), ["product", slug])();
          ```
      - id: c4m2
        speaker: assistant
        text: |-
          Congratulations on 163 orders!

          Next has several caches, and it helps to know which is which:

          - **Request memoisation** lasts for one render and can't go stale.
          - **The data cache** is what `unstable_cache` writes to. It lives on the server until something invalidates it.
          - **The route cache** holds whole rendered pages.
          - **The router cache** is in the visitor's browser and goes away on reload.

          The cart queries the database directly, so it was right. Your wrapper has no expiry and no tags, so its entry lived until the deploy replaced the machine. The array you passed is only the cache key; it can't be used for invalidation.

          It's easy to miss in development, where pages are rendered afresh and you restart the server all the time. To see what customers see, you need `pnpm build && pnpm start`.

          I checked what the mismatch did to orders. Checkout reads prices from the database, so everyone was charged the amount shown in their cart and on the payment page, and the invoices agree with that. Three people bought that matcha while the product page showed 1.50 less. Your cousin may want to send them one of her apology codes.

          There are several ways to deal with it:

          1. **Remove the caching.** Always correct, and the database could cope, but the category pages were noticeably slower without it.
          2. **A short expiry.** Simple, but the price is still wrong for a while, and she'll think that saving didn't work and save again.
          3. **Invalidate by path.** You'd have to list every page where a product appears: its own, its category, the home page and the search results. One will get forgotten.
          4. **Invalidate by tag.** The data says what it depends on, and the pages follow.

          Be aware that this cache belongs to a single machine. With one web machine that's fine; with two, clearing it on one would leave the other stale. Changes made outside the app, by a script or in psql, don't clear it either, so an hourly expiry is a useful safety net.

          I went with the fourth. Tag the entries, and clear the tag whenever the admin saves:

          ```ts
          export const getProduct = (slug: string) =>
            unstable_cache(() => loadProduct(slug), ["product", slug], {
              tags: ["catalogue"],
              revalidate: 3600,
            })();

          // in each admin action, after the transaction has committed
          revalidateTag("catalogue");
          ```

          One tag for everything is fine at this size, and it covers the category pages too. I've also taken stock out of the cached query, since it changes with every order. I edited a price on staging and the page showed it on the next load.
      - id: c4m3
        speaker: user
        text: |-
          Confirmed. Second: eleven people have written to say they never got a confirmation. All of them are at the same two German mailbox providers. Outbox says sent. The Resend log says:

          ```
          status: bounced
          smtp: 554 mx.example.com refused: sending IP has poor reputation
          ```

          SPF, DKIM and DMARC all pass, I checked with two different tools.
      - id: c4m4
        speaker: assistant
        text: |-
          If SPF, DKIM and DMARC all pass, your setup isn't the problem. The refusal is about the shared address that the mail leaves from, which you don't control. "Sent" in the outbox only means that the provider accepted it.

          Your options:

          1. **Stay with Resend and open a ticket.** They may move you to another pool. It's free, but the timing is unknown.
          2. **A dedicated IP.** Not at this volume; you'd never send enough to build up a reputation.
          3. **Try Postmark.** It keeps transactional mail apart from bulk mail, and costs about 15 a month.
          4. **Try Amazon SES.** Very cheap, but more setup, and also shared addresses.

          Before committing to any of them, open test mailboxes at those two providers and send the real confirmation through a trial account. Since everything goes through `sendMail`, the code change is about twenty lines.

          Whichever you use, we should listen to bounce notifications and flag the order in the admin, so that you hear about it before the customer writes.
      - id: c4m5
        speaker: user
        text: |-
          I opened a ticket on Friday, no movement. I actually ran that experiment at the weekend: Postmark got 10 out of 10 into the inbox at both. So move everything over to it, admin login links too. It busts the old budget but she's taken over the bills now and we agreed the ceiling is 70 a month from here on.
      - id: c4m6
        speaker: assistant
        text: |-
          `sendMail` is switched over, and the templates are unchanged. You'll need to add the new DKIM and return-path records before releasing; leave the old ones in place for a week.

          Bounces now come in at `/api/mail-events` and put a "Mail nicht zugestellt" label on the order. For the eleven who missed out, there's a "send again" button on the order page, which simply inserts a new outbox row.

          The logs show 19 bounced confirmations in total, so eight more people didn't get one and didn't complain. They have the label too.
      - id: c4m7
        speaker: user
        text: |-
          Oof, ok. Third: the daily sales page doesn't agree with her own tally. An order placed at 00:40 on Saturday shows up under Friday. Query:

          ```sql
          SELECT date_trunc('day', paid_at) AS day, count(*), sum(total_cents)
          FROM orders
          WHERE status IN ('paid', 'shipped')
          GROUP BY 1
          ORDER BY 1 DESC;
          ```

          paid_at is timestamptz. Locally it's right, naturally. Should I just add two hours? Month end is tomorrow and I'd like April to be April.
      - id: c4m8
        speaker: assistant
        text: |-
          Don't add two hours, as that would be wrong from the end of October. The stored values are fine. `date_trunc` cuts at midnight in the session's time zone, which is UTC in production and your own zone locally. Say which midnight you mean:

          ```sql
          SELECT (paid_at AT TIME ZONE 'Europe/Berlin')::date AS day, count(*), sum(total_cents)
          FROM orders
          WHERE status IN ('paid', 'shipped')
          GROUP BY 1
          ORDER BY 1 DESC;
          ```

          For a range such as a month, convert the boundaries and leave the column alone, so that the index is still used:

          ```sql
          WHERE paid_at >= timestamp '2026-04-01' AT TIME ZONE 'Europe/Berlin'
            AND paid_at <  timestamp '2026-05-01' AT TIME ZONE 'Europe/Berlin'
          ```

          The invoice counter picked its year in UTC as well, which would have bitten on New Year's night. I've corrected that and added a test for 00:30 on January 1.
      - id: c4m9
        speaker: user
        text: |-
          Matches her tally now. Related, I sent the accountant a trial export and got back a screenshot: everything crammed into column A, and "GrÃ¼ntee" and "KrÃ¤uter" all over. It opens perfectly in LibreOffice for me. He uses Excel and is not going to click through an import wizard, he made that very clear.
      - id: c4m10
        speaker: assistant
        text: |-
          Two separate things go wrong when he double-clicks it. German Excel expects semicolons between fields, because the comma is the decimal mark, and it assumes a legacy encoding unless the file begins with a byte order mark. So:

          ```ts
          const body = stringify(rows, { delimiter: ";", record_delimiter: "\r\n", header: true });

          return new Response("\uFEFF" + body, {
            headers: {
              "Content-Type": "text/csv; charset=utf-8",
              "Content-Disposition": `attachment; filename="umsatz-${month}.csv"`,
            },
          });
          ```

          Amounts are now written as `19,90` with no currency sign, so that he can sum them. Don't add the `sep=;` first line that some forums suggest, because Excel then ignores the byte order mark and the umlauts break again.

          I also escape cells that begin with `=`, `+` or `@`, since customer names end up in this file.
      - id: c4m11
        speaker: user
        text: |-
          Sent, he says "geht", which from him is a standing ovation. Now a business one. The average basket is 41 euros and hardly anyone gets to the free shipping line. She's wondering about going down to 45, or back to 50. Can you pull some numbers?
      - id: c4m12
        speaker: assistant
        text: |-
          From last night's dump, by subtotal after discounts:

          | Subtotal | Orders |
          | --- | --- |
          | under 30 | 52 |
          | 30 to 44.99 | 49 |
          | 45 to 49.99 | 24 |
          | 50 to 54.99 | 17 |
          | 55 to 59.99 | 4 |
          | 60 and over | 12 |

          Each order that crosses the line costs her the 4.90 she'd otherwise have collected. If nobody changed their behaviour:

          - free shipping from 45 would have cost about 220 euros more over these nine days
          - from 50, about 103
          - from 55, about 20

          The point of a threshold is to tempt people into adding one more item, so it works best about one item above where many baskets end up. A typical bag is 9 euros, and there's a cluster between 45 and 55. From there, 60 often takes two more bags.

          Treat all this with caution. It's nine days of data, and launch customers are mostly her regulars, who may well order more than strangers will. Whatever she picks, leave it for a couple of months before judging it.
      - id: c4m13
        speaker: user
        text: |-
          Forwarded it. While she thinks: the worker died twice this week, the heartbeat caught it both times.

          ```
          [worker] rendering invoice 2026-0131
          [worker] rendering invoice 2026-0132
          [worker] rendering invoice 2026-0133
          Out of memory: Killed process 412 (chromium)
          machine exited with code 137, restarting
          ```

          Both times right after she marked a big batch as shipped. I can reproduce it at home only if I cap the container, because I finally replaced the old laptop, got a refurbished Framework with 32 GB last week and nothing runs out of memory on it.
      - id: c4m14
        speaker: assistant
        text: |-
          The three "rendering" lines with no "done" between them give it away. The job does `Promise.all` over the batch, and `renderInvoice` launches its own Chromium each time, at roughly 150 MB each on a 512 MB machine.

          You could double the memory, but a larger batch would bring the crash back. I've made it use one browser and work through the invoices in turn:

          ```ts
          const browser = await launchBrowser();
          try {
            for (const invoice of pending) {
              const page = await browser.newPage();
              await page.setContent(invoiceHtml(invoice));
              await storePdf(invoice, await page.pdf({ format: "A4" }));
              await page.close();
            }
          } finally {
            await browser.close();
          }
          ```

          With the container capped at 512 MB, a batch of 40 takes 25 seconds and peaks at 310 MB. Nothing was lost in the crashes, because unfinished rows were picked up again after the restart.
      - id: c4m15
        speaker: user
        text: |-
          great. Also saw that 53300 connection slots error once more, on Monday, when I tagged a release while the backup happened to be rerunning. Thought we'd fixed that. Should I put Redis in front to take load off, or get the bigger database?
      - id: c4m16
        speaker: assistant
        text: |-
          Neither, as this isn't load. The database is almost idle; my earlier figure just left no margin. Old and new copies of both processes at 10 each make 40, before counting the migration, the backup or your own psql session.

          I looked at what is really in use:

          ```sql
          SELECT application_name, state, count(*)
          FROM pg_stat_activity
          WHERE datname = current_database()
          GROUP BY 1, 2;
          ```

          The web process rarely has more than four queries active, even when a category page is being prefetched. It opens more during bursts only because it's allowed to, and then holds them idle. The worker does one thing at a time now that invoices are rendered in sequence.

          A bigger plan would hide this at twice the price, and a cache would add a service without removing a single idle connection.

          While I was in there, I checked the other things that can make a database run out of connections:

          - **Leaks.** The count falls back after each burst, so clients are being released.
          - **Sessions idle in a transaction.** None. I've set `idle_in_transaction_session_timeout` to a minute anyway, so that a future bug can't sit on the stock locks.
          - **Slow queries.** The slowest is the admin's order list at 14 ms. Product search averages 3 ms.
          - **Lock waits at checkout.** Nothing measurable, even on the morning she sent her announcement.
          - **Shutdown.** Here I did find something. The old worker didn't close its connections when told to stop, so they lingered until the machine was killed.

          That last one is now handled:

          ```ts
          process.once("SIGTERM", async () => {
            stopScheduling();
            await currentJob;
            await pool.end();
            process.exit(0);
          });
          ```

          It shortens the overlap but doesn't remove it, so the numbers still have to add up. When a pool is fully in use, the next query waits a few milliseconds for a free connection, which is far better than being refused by the server. If you ever see "timeout exceeded when trying to connect" in the logs, that's the sign that a pool really is too small, and even then I'd look for a slow query first.

          As for Monday, the errors lasted about twenty seconds. Two page views failed, and one webhook, which succeeded on its retry. No order was affected.

          I've set the limits separately: 8 for web and 3 for the worker. The worst case during a release is then 22, plus one each for the migration and the dump, comfortably below 40. The sum is in a comment next to the setting, for whoever adds a second machine.
      - id: c4m17
        speaker: user
        text: |-
          ok. She's answered: 55 for free delivery, and she's not touching it again before autumn. The 4.90 stays. She also says two regulars complained that their basket had vanished. Apparently they fill it bit by bit as tins run empty and order about once a month. Those were from the preview she gave them before launch.
      - id: c4m18
        speaker: assistant
        text: |-
          Updated the constant; the cart hint, the footer and the shipping page all read from it. The terms are a static document, so she'll have to change that one herself.

          The vanished baskets are the 14 day expiry at work. We shortened it from 30 because the table was filling up, but I looked at those rows, and nearly all of them are empty carts. A later change to the header had started creating one for every visitor, crawlers included. I've fixed that, so a cart is once again created only on the first add.

          With that gone, there's little reason to be strict. Real carts come to a few hundred rows a month. Going back to 30 days would be borderline for someone who orders monthly, so 60 or even 90 would be reasonable. Prices are looked up fresh, so an old cart can't lock in an old price.
      - id: c4m19
        speaker: user
        text: |-
          90 feels long for a cookie. Make it 60 days and be done with it. Next she wants to refund single items from the admin, she's scared of the Stripe dashboard. One cup arrived broken and she nearly refunded the entire order.
      - id: c4m20
        speaker: assistant
        text: |-
          Done, and the order page now has a refund form. She picks the lines and quantities, sees the amount, and confirms.

          ```ts
          const refund = await createRefundRecord(order, selection);

          await stripe.refunds.create(
            { payment_intent: order.paymentIntentId, amount: refund.amountCents },
            { idempotencyKey: `refund-${refund.id}` },
          );
          ```

          How it behaves:

          - The amount comes from the price stored on the order line, minus that line's share of any discount code. Today's catalogue price plays no part.
          - A double click can't refund twice, because the form carries a one-time id.
          - She can't refund more than is left on the order.
          - Shipping is a separate checkbox.
          - "Put back into stock" is off by default, as a broken cup shouldn't be offered again.
          - The original invoice stays as it is, and a credit note is issued with its own number.
          - The customer is told by mail, through the outbox.

          The refund shows as pending until the webhook confirms it. It works in the same way for cards and PayPal. Do tell her that Stripe keeps its fee on refunded payments, so that she isn't surprised by the statement.
      - id: c4m21
        speaker: user
        text: |-
          Tried it on staging, works. But you wrote it as a RefundService class with a constructor and injected everything. Please don't, I like plain functions that take what they need as arguments. No classes in this repo apart from errors.
      - id: c4m22
        speaker: assistant
        text: |-
          Rewritten as three functions in `src/refunds/refunds.ts`. The tests pass unchanged apart from the imports.
      - id: c4m23
        speaker: user
        text: |-
          Thanks. A few customers have asked about paying by direct debit, and one asked where to log in. Is either worth reopening?
      - id: c4m24
        speaker: assistant
        text: |-
          A few requests out of 163 orders is worth noting, but it isn't yet a pattern.

          **Direct debit.** Nothing about it has changed since we took it out in March. Before reopening it, look at whether people are really leaving at the payment step: 163 of 189 started sessions were paid, which is healthy. Those customers may also not know that PayPal can draw from a bank account.

          **Logging in.** Find out what that person wanted to do. It's usually one of these:

          - see where the parcel is, which the status link already shows
          - get the invoice again, which could go on the same page
          - order the same teas as last time

          The third is likely for a tea shop, and it doesn't need an account. An "order this again" button on the status page could fill a new cart from the old lines and skip anything that is sold out. That's about an hour's work.

          In general, I'd keep a tally of requests for a month or two and build what keeps coming up. The first weeks after a launch produce many one-off wishes, and each feature is something you then maintain.
      - id: c4m25
        speaker: user
        text: |-
          Leave both as they are, do the reorder button. I have to be choosy anyway, I start a full-time contract in May and from then on the shop only gets Saturday mornings, three hours tops.
      - id: c4m26
        speaker: assistant
        text: |-
          The button is on the status page and in the shipping mail. It adds whatever is still available at today's prices, and lists anything it had to skip. Where a variant has been retired and its SKU reused for the new harvest, it picks the current one and says so.

          It's a form with a POST, not a plain link, so mail scanners that open every URL won't create carts. The one in the mail just leads to the status page.

          I added a browser test for it, without the smoke tag.
      - id: c4m27
        speaker: user
        text: |-
          Since I'll be around less: what do I do if I release something on a Saturday and it's broken? I want something I can follow while panicking.
      - id: c4m28
        speaker: assistant
        text: |-
          I've put this at the top of `RUNBOOK.md`:

          **1. Go back first, investigate afterwards.** Find the last good image and deploy it again:

          ```sh
          fly releases --image -a tea-shop
          fly deploy -a tea-shop --image <image of the last good release> --skip-release-command
          ```

          Nothing is rebuilt, so it takes about a minute.

          **2. Leave the database alone.** Our migrations are written so that the previous version still runs on the new schema. Don't undo one, and don't restore a backup over production, which would erase every order since the night before.

          **3. Check that it worked.** Open the health route and compare the commit, then put a tea in the cart and go as far as the payment page.

          **4. Don't worry about payments made in the meantime.** Stripe delivers failed webhooks again, and the outbox catches up by itself.

          **5. Fix it calmly.** Revert the commit on main, look at staging, and release as usual.

          Rehearse it once on staging now, so that the first time isn't the real one. And try to release at the start of your session rather than in the last five minutes.
      - id: c4m29
        speaker: user
        text: |-
          Rehearsed on staging, 70 seconds, old version came right back. Can you write the changelog for today? Short, she reads it.
      - id: c4m30
        speaker: assistant
        text: |-
          Here's a version without jargon:

          **Version 1.1**

          *For customers*
          - Free shipping starts a little earlier.
          - Baskets are remembered for longer.
          - A previous order can be put back in the basket with one click.
          - Confirmation mails should now reach everyone.

          *For you*
          - Price changes appear in the shop straight away.
          - You can refund single items from the order page.
          - Orders whose mail didn't arrive are labelled, and you can send it again.
          - Daily sales now match your own tally.
          - The monthly file for the accountant opens properly.

          *Behind the scenes*
          - Marking many orders as shipped at once no longer interrupts the invoices.
          - Updates to the shop no longer cause brief errors.

          *To do on your side*
          - Update the shipping paragraph in the terms.
          - Press "send again" on the labelled orders.
      - id: c4m31
        speaker: user
        text: |-
          Perfect. DNS records are in, tagging v1.1.0 now.
      - id: c4m32
        speaker: assistant
        text: |-
          The release went through: the migration took two seconds, both machines are healthy, and there were no connection errors this time.
      - id: c4m33
        speaker: user
        text: |-
          And the first resent confirmation just landed. Calling it a night.
questions:
  - text: "How do I stop React complaining that an amount looks different on the server and in the browser?"
    category: how-do-i
    evidence: [c1m16]
  - text: "How do I get product search to match names when people leave off the umlauts?"
    category: how-do-i
    evidence: [c1m24]
  - text: "What was the fix when Stripe's callbacks kept failing the signature check?"
    category: how-do-i
    evidence: [c2m10]
  - text: "How do I keep two people from buying the last item at the same moment?"
    category: how-do-i
    evidence: [c2m12]
  - text: "How do I make Postgres reachable from the tests in GitHub Actions?"
    category: how-do-i
    evidence: [c3m2]
  - text: "The site comes up unstyled when it runs from the Docker image. How do I fix that again?"
    category: how-do-i
    evidence: [c3m8]
  - text: "How did we cure the add-to-basket browser test that failed at random?"
    category: how-do-i
    evidence: [c3m16]
  - text: "How do I load a backup onto my own machine without all the errors?"
    category: how-do-i
    evidence: [c3m22]
  - text: "How do I make an edit in the admin show up on the product page right away?"
    category: how-do-i
    evidence: [c4m2]
  - text: "How do I write a CSV that Excel opens with proper columns and special characters?"
    category: how-do-i
    evidence: [c4m10]
  - text: "Why did we move away from Prisma?"
    category: why-did-we
    evidence: [c1m9]
  - text: "Why do orders keep their own copy of each item's name and price?"
    category: why-did-we
    evidence: [c1m6]
  - text: "Why didn't we store the baskets in Redis?"
    category: why-did-we
    evidence: [c1m12]
  - text: "Why do we send buyers to Stripe's page instead of taking the card on our own site?"
    category: why-did-we
    evidence: [c2m2]
  - text: "What was our reason for not offering direct debit?"
    category: why-did-we
    evidence: [c2m17]
  - text: "Why do confirmation emails go through a queue instead of being sent as soon as the payment comes in?"
    category: why-did-we
    evidence: [c2m20]
  - text: "Why aren't invoice numbers just auto-incremented?"
    category: why-did-we
    evidence: [c2m22]
  - text: "Why did we end up not hosting on Vercel?"
    category: why-did-we
    evidence: [c3m5]
  - text: "What did we settle on as the order value for free shipping?"
    category: settled
    evidence: [c4m17]
  - text: "How long did we finally decide to hold stock while someone is paying?"
    category: settled
    evidence: [c2m14]
  - text: "What did we settle on for how long an abandoned cart is kept?"
    category: settled
    evidence: [c4m19]
  - text: "Which service did we end up with for sending the shop's email?"
    category: settled
    evidence: [c4m5]
  - text: "What database pool size did we land on?"
    category: settled
    evidence: [c4m16]
  - text: "What did we decide about when the end-to-end tests run?"
    category: settled
    evidence: [c3m18]
  - text: "What did we agree should trigger a production deploy?"
    category: settled
    evidence: [c3m25]
  - text: "Which ORM did we go with in the end?"
    category: settled
    evidence: [c1m9]
  - text: "Where did we land on stacking several coupons in one purchase?"
    category: settled
    evidence: [c2m25]
  - text: "What format did we pick for the order reference that customers see?"
    category: settled
    evidence: [c2m23]
  - text: "Which computers have I said I develop on?"
    category: about-me
    evidence: [c1m11, c4m13]
  - text: "What have I told you about how much time I can give this project?"
    category: about-me
    evidence: [c1m27, c4m25]
  - text: "What spending limits did I mention for keeping the shop running?"
    category: about-me
    evidence: [c2m17, c4m5]
  - text: "Which web framework did I say I'd worked with before this, and for how long?"
    category: about-me
    evidence: [c1m1]
  - text: "Did I ever mention a problem with my eyesight?"
    category: about-me
    evidence: [c1m23]
  - text: "What was the production accident I told you about from my previous employer?"
    category: about-me
    evidence: [c3m11]
  - text: "What are my stated preferences for how modules and code should be structured?"
    category: about-me
    evidence: [c1m3, c4m21]
  - text: "What did I buy from the shop myself when it opened?"
    category: about-me
    evidence: [c4m1]
  - text: "What dimensions and file format did you recommend for product pictures?"
    category: you-said
    evidence: [c1m20]
  - text: "What did you suggest we do about fraudsters running stolen cards through the checkout?"
    category: you-said
    evidence: [c2m30]
  - text: "Which alerts did you tell me to set up so I'd notice an outage?"
    category: you-said
    evidence: [c3m24]
  - text: "What was your advice on keeping npm packages up to date?"
    category: you-said
    evidence: [c3m28]
  - text: "How long did we decide gift cards stay valid?"
    category: unanswered
    evidence: []
  - text: "Which visitor analytics tool did we choose?"
    category: unanswered
    evidence: []
  - text: "How do I generate the sitemap for the product pages?"
    category: unanswered
    evidence: []
  - text: "Which parcel carrier did I say my cousin ships with?"
    category: unanswered
    evidence: []
  - text: "Why did we turn down Klarna?"
    category: unanswered
    evidence: []
  - text: "How do I set up recurring payments for a monthly tea box?"
    category: unanswered
    evidence: []
  - text: "Which library did you recommend for an English version of the shop?"
    category: unanswered
    evidence: []
  - text: "Which code editor did I say I use?"
    category: unanswered
    evidence: []
