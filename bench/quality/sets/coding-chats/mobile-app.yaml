conversations:
  - id: c1
    at: 2026-03-02T09:00:00Z
    messages:
      - id: c1m1
        speaker: user
        text: |-
          Morning. New project, and I'm going to think out loud at you for most of the day, so apologies in advance. A climbing gym near me, the Tufa Loft, wants an Android app for booking lessons. At the moment they run everything off a paper diary and a phone that nobody answers because they're all holding ropes. The owner, Marit, wants customers to see the timetable, book a place, pay, cancel, and get a reminder. There are five instructors and about forty lessons a week. I quoted a fixed 9,400 euros for the whole thing, which I already suspect was optimistic, and she wants it in the store by early May.

          I'm thinking Kotlin, Compose, Room for a local copy of the timetable, and a small Ktor server with Postgres behind it. Working title is BelayBook. How would you lay out the project so that one person can keep it in their head?
      - id: c1m2
        speaker: assistant
        text: |-
          For one person, a fixed price and an early May deadline, I would use one repository with three Gradle modules:

          ```
          belaybook/
            app/      Compose UI, ViewModels, Room
            server/   Ktor routes, database access, scheduled jobs
            shared/   request and response classes, validation
          ```

          Inside `app`, group by feature: `timetable`, `booking`, `account`, and a `data` package for what they have in common. Each feature gets a screen, a ViewModel and a state class. A module per feature pays off when several teams need to stay out of each other's way, which is not your situation.

          A few habits will keep it manageable:

          1. **The server owns the rules.** Class size, the cancellation cutoff and how far ahead people can book should arrive from the API. Gym owners change their minds, and a server deploy is much quicker than a store release.
          2. **The screens read from Room.** The network layer writes into the database and the UI observes it, so there is one path for data.
          3. **Keep `shared` free of Android.** Plain Kotlin and serialization only.
          4. **Use a version catalog** from the first commit, so both sides agree on library versions.

          For the order of work, get one thin slice running end to end: a lesson in Postgres, served by Ktor, stored in Room, shown in a list. Then booking, then sign-in, then payment. Leave reminders and polish until money can change hands, and open the store listing earlier than feels necessary, since reviews and forms take calendar time that you cannot compress.
      - id: c1m3
        speaker: user
        text: |-
          Three modules, good. Some background so you can pitch things at the right level: I spent seven years writing Django back ends for an insurance company before going freelance, and my only Android work was one app in the XML and Fragments days. So SQL doesn't frighten me but Compose is new. Every tutorial I open uses Hilt and Retrofit as if they were laws of nature. Do I need them, and what minimum Android version should I go for?
      - id: c1m4
        speaker: assistant
        text: |-
          Neither is a law of nature. Taking the three choices in turn:

          **Dependency injection.** Hilt checks the graph at compile time and is what most Android documentation assumes, but it adds code generation to every build. Koin is a plain Kotlin DSL with no generation step, and mistakes show up at runtime unless you add its verification test. Wiring by hand in an `AppContainer` class is also respectable for an app with a dozen objects. Any of the three would work.

          **Minimum version.** I would start with `minSdk = 26`, which is Android 8. You get `java.time` and notification channels without compatibility code, and very few customers will have anything older. Ask whether the gym has any devices of its own that must run the app.

          **Networking.** Retrofit is mature and pleasant, and if you were calling somebody else's API I would tell you to follow the tutorials. Here, though, use the Ktor client. Your server is Ktor too, so the typed `@Resource` route classes can live in `shared` and be used by both ends. Rename a path or a parameter and the app stops compiling, where Retrofit's annotation strings would silently drift out of step with the server. With nobody reviewing your changes, that check is worth more than the larger pile of tutorials.
      - id: c1m5
        speaker: user
        text: |-
          Sold on the client, and 26 it is. For the wiring I'll take Koin, final answer, I don't want another annotation processor in my life. My laptop is a six-year-old ThinkPad with 16 GB and it already sounds like a hand dryer when Gradle and the emulator are both up.

          I've got a hello-world route running on port 8080 and curl is happy with it, but the app says:

          ```
          java.net.ConnectException: Failed to connect to localhost/127.0.0.1:8080
              at okhttp3.internal.connection.RealConnection.connectSocket
          Caused by: android.system.ErrnoException: isConnected failed: ECONNREFUSED
          ```

          What am I missing?
      - id: c1m6
        speaker: assistant
        text: |-
          On Android, `localhost` means the device itself, so the app is knocking on its own door and nothing is listening there. Curl is happy because it runs on the same machine as the server.

          The usual things to check:

          - The manifest has `<uses-permission android:name="android.permission.INTERNET" />`.
          - The server is still running. Android Studio sometimes stops one run configuration when you launch another.
          - The base URL comes from the build type, so a development address can never end up in a release.

          ```kotlin
          buildTypes {
              debug {
                  buildConfigField("String", "API_URL", "\"http://10.0.2.2:8080\"")
              }
              release {
                  buildConfigField("String", "API_URL", "\"https://api.example.com\"")
              }
          }
          ```

          `10.0.2.2` is the emulator's alias for the computer it runs on. You will also need `buildFeatures { buildConfig = true }`, as that class is no longer generated by default.
      - id: c1m7
        speaker: user
        text: |-
          Ah, I should have said, I gave up on the emulator ten minutes ago and I'm on my own phone over USB, a Pixel 6a with a cracked corner. That address just times out there. I'm also in a coworking space where devices on the wifi can't see each other. And when I tried the emulator one last time I got "CLEARTEXT communication not permitted" instead. Is there something that works over the cable?
      - id: c1m8
        speaker: assistant
        text: |-
          Yes. The alias only exists inside the emulator, so forget it. Let adb carry the port over the cable:

          ```
          adb reverse tcp:8080 tcp:8080
          ```

          Put the debug URL back to `http://localhost:8080`. Anything the phone sends to that port now comes out on your computer, and the wifi is not involved at all.

          The cleartext error is separate: Android blocks plain HTTP by default. Allow it for debug builds only, in `app/src/debug/res/xml/network_security_config.xml`:

          ```xml
          <network-security-config>
              <domain-config cleartextTrafficPermitted="true">
                  <domain includeSubdomains="false">localhost</domain>
              </domain-config>
          </network-security-config>
          ```

          Then point to it from `src/debug/AndroidManifest.xml` with `android:networkSecurityConfig="@xml/network_security_config"` on the application element. Because both files live under `src/debug`, the release build stays HTTPS only.

          The forwarding is lost whenever you unplug or adb restarts, so if the connection is refused again tomorrow morning, rerun the command before suspecting your code.
      - id: c1m9
        speaker: user
        text: |-
          Hello world has arrived on the phone. On to the data. Here's what I scribbled at the meeting with Marit, more or less verbatim:

          ```
          Beginner top rope   90 min    8 people   32 eur
          Lead course        120 min    4 people   48 eur
          Boulder technique   60 min   10 people   22 eur
          Kids club           60 min    8 kids     16 eur
          Private             60 min    1 or 2     65 eur
          ```

          Free cancellation up to 24 hours before, after that you lose the money. Most lessons repeat weekly but instructors swap all the time, and whole days vanish when there's a competition. My instinct is to store a recurrence rule and expand it on the fly, because that feels elegant, and my experience is that whenever something feels elegant I regret it by Thursday. How would you model this?
      - id: c1m10
        speaker: assistant
        text: |-
          Trust the experience. Since instructors swap all the time and whole days vanish, you want a real row for each occurrence, so that a booking has something concrete to point at.

          ```sql
          create table lesson_type (
            id serial primary key,
            name text not null,
            minutes int not null,
            default_capacity int not null,
            price_cents int not null
          );

          create table lesson (
            id bigserial primary key,
            type_id int not null references lesson_type,
            instructor_id int not null references instructor,
            starts_at timestamptz not null,
            capacity int not null,
            cancelled boolean not null default false
          );

          create table booking (
            id uuid primary key,
            lesson_id bigint not null references lesson,
            customer_id bigint not null references customer,
            status text not null,
            paid_cents int,
            created_at timestamptz not null default now()
          );
          ```

          Keep the weekly pattern in a separate `lesson_template` table, with a weekday and a local time, and have a nightly job create lessons from it for however far ahead people may book. Four weeks is a common window.

          Some details that save trouble later:

          - Copy capacity onto the lesson, so a beginner group of 8 can be adjusted for one evening without touching the others.
          - Copy the amount paid onto the booking, so a price rise does not rewrite history.
          - Store money as whole cents.
          - Put the 24 hour cancellation cutoff in a settings table.
          - Mark a lesson as cancelled and keep the row, because the people booked on it still need to be told and refunded.
      - id: c1m11
        speaker: user
        text: |-
          Rows it is. Four weeks is too short though, parents plan around school holidays, so the timetable will open six weeks ahead. Marit was firm about that one.

          Now the Room side. I copied the entity across and got:

          ```
          e: [ksp] LessonEntity.kt:14: Cannot figure out how to save this field into database. You can consider adding a type converter for it.
          ```

          The field is `val startsAt: Instant`. I could store a formatted string and be done with it. Would that be so terrible?
      - id: c1m12
        speaker: assistant
        text: |-
          Not terrible, but strings only sort correctly while every one of them has the same format and offset. A number is harder to get wrong:

          ```kotlin
          class Converters {
              @TypeConverter
              fun toMillis(value: Instant?): Long? = value?.toEpochMilli()

              @TypeConverter
              fun fromMillis(value: Long?): Instant? = value?.let(Instant::ofEpochMilli)
          }

          @Database(entities = [LessonEntity::class, BookingEntity::class], version = 1)
          @TypeConverters(Converters::class)
          abstract class AppDatabase : RoomDatabase()
          ```

          Registering it on the database class makes it available to every entity and to query parameters as well. Add an index on `startsAt`, since nearly every query will filter by time.

          While you are in the build file, turn on schema export and commit the JSON files it produces. They look like clutter now, but the first time you change a table after people have installed the app you will need a migration, and those files are how Room knows what the old version looked like. During this first week it is fine to wipe the local database whenever the schema changes.
      - id: c1m13
        speaker: user
        text: |-
          Compiles. I've now got day tabs across the top and a list underneath, and I seeded a couple of months of fake lessons. But something is off. This is the query for a tab:

          ```kotlin
          val from = firstTabStart.plusSeconds(86_400L * tabIndex)
          val to = from.plusSeconds(86_400)
          dao.between(from, to)
          ```

          and the seeder does the same sort of thing, adding seven times 86,400 for each week. Everything is right until the 29th of March, and from then on the 18:00 beginner class shows as 19:00. I stared at it for twenty minutes and made a coffee. It's the clocks changing, isn't it? What's the proper way?
      - id: c1m14
        speaker: assistant
        text: |-
          It is the clocks changing. The 29th of March has 23 hours where you are, so adding a fixed number of seconds leaves everything after it an hour out. The same would happen in the other direction in October.

          Do the calendar arithmetic on dates, and convert to an instant last, using the gym's zone:

          ```kotlin
          val GYM_ZONE: ZoneId = ZoneId.of("Europe/Amsterdam") // use the gym's own

          fun occurrence(first: LocalDate, week: Long, time: LocalTime): Instant =
              first.plusWeeks(week).atTime(time).atZone(GYM_ZONE).toInstant()

          fun dayBounds(day: LocalDate): Pair<Instant, Instant> =
              day.atStartOfDay(GYM_ZONE).toInstant() to
                  day.plusDays(1).atStartOfDay(GYM_ZONE).toInstant()
          ```

          Use `occurrence` in the seeder and in the nightly job, and `dayBounds` for the tabs, with `startsAt >= :from AND startsAt < :to` in the query. Put both in `shared`.

          Format times for display in `GYM_ZONE` too. Someone booking from a holiday abroad wants to know what the clock on the gym wall will say, and `ZoneId.systemDefault()` would show them something else.

          The rows you have already seeded are wrong in the database, so regenerate them. Durations, such as the length of a lesson or the gap before a cancellation deadline, really are elapsed time and can stay as they are.
      - id: c1m15
        speaker: user
        text: |-
          Six o'clock is six o'clock again. Next irritation: when I scroll down Saturday, which is the long day, and the data refreshes, the list leaps back to the top. It's maddening. Is that just what Compose does?
      - id: c1m16
        speaker: assistant
        text: |-
          No, a `LazyColumn` can keep its position through a refresh. When the list leaps around, the most common cause is that items have no stable identity, so Compose tracks them by index and loses its place when the data changes.

          ```kotlin
          LazyColumn {
              items(lessons, key = { it.id }) { lesson ->
                  LessonCard(lesson, onClick = { onOpen(lesson.id) })
              }
          }
          ```

          Other things worth checking:

          - The key should be the server's id. An id generated by Room will be different after each refresh.
          - If the refresh deletes all rows and then inserts new ones, do both in one `@Transaction`, or the Flow may emit an empty list in between.
          - Do not create a new Flow on every recomposition. Build it once in the ViewModel with `stateIn` and collect it with `collectAsStateWithLifecycle()`.
          - Look for a `LaunchedEffect` that calls `scrollToItem(0)` and is keyed on the list when it should be keyed on the selected day.

          Try the keys first. If the scroll position still resets, paste the composable and I will look at the structure.
      - id: c1m17
        speaker: user
        text: |-
          Added keys, it was already in a transaction, still leaps. Here's the whole embarrassing thing:

          ```kotlin
          @Composable
          fun TimetableScreen(vm: TimetableViewModel = koinViewModel()) {
              val state by vm.state.collectAsStateWithLifecycle()
              when (val s = state) {
                  is Loading -> CircularProgressIndicator()
                  is Failed -> ErrorPanel(s.message, onRetry = vm::refresh)
                  is Ready -> {
                      val listState = rememberLazyListState()
                      LazyColumn(state = listState) {
                          items(s.lessons, key = { it.id }) { LessonCard(it) }
                      }
                  }
              }
          }

          fun refresh() = viewModelScope.launch {
              _state.value = Loading
              repo.sync()
              _state.value = Ready(repo.lessonsFor(day))
          }
          ```

          Can you see it?
      - id: c1m18
        speaker: assistant
        text: |-
          Yes, and the keys were not the problem. `refresh()` switches to `Loading`, which takes the whole `Ready` branch out of the composition. Anything remembered inside that branch is thrown away with it, including `listState`. When `Ready` comes back you get a brand new list, starting at item zero.

          Move the list state up, and treat refreshing as a flag beside the data so the list never leaves the screen:

          ```kotlin
          data class TimetableState(
              val lessons: List<Lesson> = emptyList(),
              val refreshing: Boolean = false,
              val error: String? = null,
          )

          val listState = rememberLazyListState()
          PullToRefreshBox(isRefreshing = state.refreshing, onRefresh = vm::refresh) {
              LazyColumn(state = listState) {
                  items(state.lessons, key = { it.id }) { LessonCard(it) }
              }
          }
          ```

          `refresh()` now only sets the flag, syncs, and clears the flag in a `finally`. The lessons arrive from the Room Flow by themselves. Show the full-screen spinner only when there is nothing cached yet, and report a failed refresh in a snackbar over the old data.

          Coming from server-rendered pages, this is the main thing to absorb about Compose: an `if` or a `when` does not hide things, it destroys them.
      - id: c1m19
        speaker: user
        text: |-
          That did it, and that last sentence is going on a sticky note. The cards have a little dot for availability, which I copied from a design Marit liked, green for spaces and red for full. Slightly comic, since I'm red-green colour blind and had to use the colour picker to check my own work.

          Bigger question. The bouldering room is in a basement with no signal whatsoever. Marit asked whether people could book down there and have it go through later when they come upstairs. I can picture a queue table and WorkManager. Should I build that?
      - id: c1m20
        speaker: assistant
        text: |-
          You could build it with a queue table and WorkManager, and for some kinds of data that is exactly right. It helps to sort the features by what happens when they are out of date:

          - **Reading the timetable:** harmless. Show the cached copy with "updated 20 minutes ago".
          - **Showing my bookings:** harmless, and useful at the front desk. Cache it.
          - **Editing a profile:** could be queued, though hardly worth the effort.
          - **Booking or cancelling:** depends on what everyone else is doing at that moment.

          On the dots, add words such as "3 left" or "Full". Colour should never be the only signal, and the words give a screen reader something to say.

          As for the basement, I would tell Marit no. A place in a lesson is scarce and only the server knows whether it is still free. A queued request might be sent an hour later, after the last spot has gone, by which time the customer has pocketed the phone believing they are booked, and they turn up to a full class. Payment needs a live connection anyway, so the queue could not finish the job. Make the app read-only without a connection, disable the button with a clear message, and suggest she puts a wifi access point downstairs, which will cost less than a day of your time.
      - id: c1m21
        speaker: user
        text: |-
          Read-only offline, agreed, I'll sell her the access point. Speaking of the last spot, here's my booking route:

          ```kotlin
          post<Lessons.Id.Book> { req ->
              val result = dbQuery {
                  val lesson = Lessons.selectAll().where { Lessons.id eq req.parent.id }.single()
                  val taken = Bookings.selectAll()
                      .where { (Bookings.lessonId eq req.parent.id) and (Bookings.status inList ACTIVE) }
                      .count()
                  if (taken >= lesson[Lessons.capacity]) Full else insertBooking(req, customerId)
              }
              call.respondResult(result)
          }
          ```

          I fired twenty parallel requests at a lead course with four places on my local server and ended up with seven bookings. It's in a transaction! I feel I used to know why that isn't enough. How do I stop it overselling?
      - id: c1m22
        speaker: assistant
        text: |-
          A transaction makes your writes all-or-nothing, but it does not make other requests wait. Several of them count three bookings at the same moment, each concludes there is room, and each inserts a different row, so Postgres sees no conflict.

          Some tempting fixes that fall short:

          - Disabling the button after a tap stops one person's double tap, but not two people.
          - A Kotlin `Mutex` works until two server processes overlap during a deploy.
          - A unique index on lesson and customer prevents duplicates, but knows nothing about capacity.
          - Serializable isolation is correct, but you have to handle retries.

          The simple fix is to lock the lesson's row before counting, so that requests for the same lesson go through one at a time:

          ```kotlin
          val lesson = Lessons.selectAll()
              .where { Lessons.id eq req.parent.id }
              .forUpdate()
              .single()
          // count and insert as before, in the same transaction
          ```

          That is `SELECT ... FOR UPDATE`, the same as the `select_for_update()` you will have met before. Set the pool's isolation to `TRANSACTION_READ_COMMITTED`, so the count that follows the lock sees what the previous request committed. Return 409 when the lesson is full, and make sure every path that adds a booking takes the same lock. Your twenty requests should then give four successes and sixteen refusals.
      - id: c1m23
        speaker: user
        text: |-
          Four and sixteen exactly. Lovely. While that was running Marit rang about something else and mentioned that her insurer only allows one instructor to supervise six novices on ropes, so the eight in my notes is wrong. Beginner top rope is capped at six, and I've changed the seed data. The other lesson types stay as they were.

          There'll be a gap between tapping Book and finishing payment, while people hunt for their card. What happens to the place during that gap?
      - id: c1m24
        speaker: assistant
        text: |-
          You hold it for them, for a limited time. Create the booking straight away with status `HELD` and an expiry, and move it to `CONFIRMED` when the payment arrives.

          ```
          HELD -> CONFIRMED -> CANCELLED
            \--> EXPIRED
          ```

          I would start with a hold of 10 minutes. That is long enough to hunt for a card, and short enough that an abandoned checkout does not block a small beginner group all evening.

          Count a place as taken like this:

          ```sql
          status = 'CONFIRMED' or (status = 'HELD' and hold_expires_at > now())
          ```

          Written that way, a hold stops counting the moment it lapses, whether or not a clean-up job has run. The job is then only for tidiness.

          In the app, show a countdown based on the seconds remaining as reported by the server, since phone clocks can be wrong. Allow one live hold per customer per lesson, and if they come back to the same lesson, return them to the hold they already have.

          There is one awkward case to plan for: a payment that lands after the hold has expired. Take the lesson lock, confirm it if there is still room, and otherwise refund automatically with an apologetic email.
      - id: c1m25
        speaker: user
        text: |-
          Ten minutes, fine. Now accounts, which I've been putting off. The options as I see them are email and password, sign in with Google, or one of those emailed links. The customers are everyone from students to grandparents booking for a grandchild, and most will open the app maybe twice a month. What would you pick?
      - id: c1m26
        speaker: assistant
        text: |-
          For customers ranging from students to grandparents, here is how the options compare.

          **Email and password** is familiar and works with password managers. You have to build hashing, a reset flow and a change flow.

          **Sign in with Google** is one tap on most Android phones. It needs console configuration for each signing certificate, and you still want an alternative for people who would rather not use it.

          **An emailed link** has nothing to remember. It relies on the link opening in your app, which some mail clients interfere with.

          **An emailed six-digit code** is a fourth option: the same idea, but the person types the number in. It is slightly more effort for them, and needs an expiry and a limit on attempts.

          Whichever you choose, what happens afterwards is the same. The server issues a short-lived access token, say 15 minutes, and a long-lived refresh token that is replaced each time it is used. Keep only a hash of the refresh token in the database, and exclude the app's copy from device backups.

          Any of the last three would be reasonable. The deciding factor is usually what the staff will have to explain over the counter, so it may be worth asking what goes wrong for their customers today.
      - id: c1m27
        speaker: user
        text: |-
          Oh, I know the answer to that. They had a members' web page years ago and the desk spent every Monday resetting forgotten passwords, Marit still twitches when she talks about it. And lots of parents read their mail on a work computer, where a link would open on the wrong device, whereas a number can be read off one screen and typed into another. So it's the emailed code, and no passwords anywhere.

          Where should this thing live? I'd like to spend as little of my life as possible being a sysadmin. Any thoughts on hosting?
      - id: c1m28
        speaker: assistant
        text: |-
          If the goal is to spend as little time as possible being a sysadmin, start with a managed container platform and its hosted Postgres. You push an image, and it deals with certificates, restarts and logs.

          The alternatives, roughly:

          | Option | Monthly cost | Your effort |
          |---|---|---|
          | Managed platform, hobby tier | 0 to 10 euros | very little |
          | Managed platform, production tier | 35 to 60 euros | very little |
          | Small virtual server | 5 to 12 euros | updates, backups, TLS |
          | Large cloud provider | hard to predict | considerable |

          Forty lessons a week is a tiny load, so the hobby tier should do for development, and you can review it before launch. Give the JVM at least 512 MB, set `-XX:MaxRAMPercentage=70`, and keep the connection pool at about five.

          Wherever it runs, choose a region in the EU, read configuration from environment variables, run Flyway migrations at startup and add a `/health` route. Check what the plan includes by way of backups, since cheap tiers often have none.

          Open the account in the gym's name, with the gym's card, and have yourself added as a member. Freelancers who put hosting on their own card tend to be still paying for it three years later.
      - id: c1m29
        speaker: user
        text: |-
          Managed platform, hobby tier, her card. Done. Now tests. I'll say up front that I can't stand mocking libraries, I've seen too many suites that only prove the mocks were called, and I'd much rather write a small fake by hand. I also don't have the budget to test everything. If you could only have a handful, where would you put them?
      - id: c1m30
        speaker: assistant
        text: |-
          Put them where a bug costs the gym money or leaves a customer standing at the desk. In order:

          1. **The race for the last place.** Turn this morning's twenty parallel requests into a permanent test, against real Postgres in a container. An in-memory database locks differently and would prove nothing.
          2. **The cancellation boundary.** One minute before the cutoff, exactly on it, and one minute after.
          3. **Hold expiry,** including the payment that arrives late.
          4. **Lesson generation over both clock-change weekends.**
          5. **Room migrations,** as soon as you have one.

          For the middle three, pass a `java.time.Clock` into anything that asks what time it is:

          ```kotlin
          class CancellationPolicy(private val clock: Clock, private val cutoff: Duration) {
              fun isFree(startsAt: Instant): Boolean =
                  !clock.instant().isAfter(startsAt.minus(cutoff))
          }
          ```

          A test then uses `Clock.fixed(...)` and needs no library at all.

          I would skip screenshot tests and most Compose UI tests for now. The screens are going to change every time Marit sees them, and you will notice a broken layout just by using the app. You will not notice a refund rule that is wrong for one hour twice a year.
      - id: c1m31
        speaker: user
        text: |-
          Good list. One more modelling thing, the kids club. A parent books, but it's the child who turns up, and some parents have three. I was about to add a child table with name, date of birth, medical notes, school, the lot, because the paper form has all of that. Is there any reason not to copy the paper form?
      - id: c1m32
        speaker: assistant
        text: |-
          The structure is right: one `customer` who signs in and pays, and several `participant` rows belonging to them, with each booking pointing at a participant. An adult booking for themselves is just a customer with one participant. That also lets a parent book three children in one checkout.

          Children should not have logins of their own. The app is for the adults, and you will be asked about that when you fill in the store's audience questions.

          The fields are where I would depart from the paper form. Keep only a first name and an age band, such as 6 to 9 or 10 to 13. The band is all the app needs to put a child in the right group, whereas full birth dates and medical notes about minors would turn a small booking database into a store of sensitive health data, with stricter legal duties for the gym and far worse consequences if it ever leaked. With one part-time maintainer, that is a poor trade. The instructors need the medical information at the wall, where the paper form already is, so let it stay in the locked cabinet and add a `form_on_file` flag that the desk can tick.
      - id: c1m33
        speaker: user
        text: |-
          Less to build and less to lose, I like it. I've left the theme as whatever the project template gave me, which picks colours from the wallpaper and honestly looks quite smart. Is there anything I need to do about theming now, or can it wait?
      - id: c1m34
        speaker: assistant
        text: |-
          It can wait, as long as you keep one discipline: never write a literal colour in a screen. Use `MaterialTheme.colorScheme.primary`, `surfaceVariant`, `error` and so on, and take text styles from `MaterialTheme.typography`. Then any later change of look is an edit to one file.

          What the template gave you is dynamic colour. On Android 12 and later it derives a palette from the wallpaper, and on older versions it falls back to the scheme in `Theme.kt`, which is purple until you change it. It looks smart, feels native, and gives you a matching dark theme for nothing, so I would leave it on for now.

          Two cheap checks as you go:

          - Add `@PreviewLightDark` to the lesson card, so you see both themes while editing.
          - Try the largest system font size once a week. Cards with a fixed height are the first thing to break, and the grandparents among your customers will have the text turned up.

          Put visible text in `strings.xml` from the start as well. Marit will want to reword things, and it is easier to send her one file than to hunt through composables.
      - id: c1m35
        speaker: user
        text: |-
          Right, my brain is full. For planning purposes, I never work Fridays, that's my day with my daughter, so there are fewer days between now and May than the calendar suggests. Could you give me a rough plan for the next four weeks that I can paste into an email to Marit without frightening her?
      - id: c1m36
        speaker: assistant
        text: |-
          Here is a version in plain language:

          > Hi Marit,
          >
          > The foundations are in place and I have the timetable running on a phone. Here is what comes next.
          >
          > **Week 1:** the real timetable, with your lesson types and instructors.
          >
          > **Week 2:** signing in, adding children, booking and cancelling. Cancelling is free up to 24 hours before the lesson, as we discussed.
          >
          > **Week 3:** a simple screen for the front desk showing who is coming to each lesson.
          >
          > **Week 4:** a first version for you and the instructors to try, with pretend payments.
          >
          > April is then for real payments, reminders and getting into the store.
          >
          > From you I need the current weekly schedule, a sentence or two about each lesson, and your logo. Please also start opening a store developer account and a payment account in the gym's name, as both involve checks that can take a couple of weeks.

          I have deliberately left out the hosting and the ten minute hold, which she does not need to think about yet. For your own planning, treat week 3 as the one most likely to grow. Staff screens always sound simple until the staff see them.
  - id: c2
    at: 2026-03-31T08:30:00Z
    messages:
      - id: c2m1
        speaker: user
        text: |-
          Hello again. Climbing lesson app, Kotlin and Compose with Room, Ktor on the server, for a gym run by a woman called Marit. It's been a month and the staff have had a test build since last week. I'm typing a bit slowly because I decided I ought to understand the product, went bouldering, and sprained my left wrist falling off something a child had just walked up.

          I have a long list. First, I sent out an update last night that adds a difficulty level to lessons, and now it dies on launch for everyone who had the previous build:

          ```
          java.lang.IllegalStateException: Room cannot verify the data integrity. Looks like you've changed schema but forgot to update the version number.
              at androidx.room.RoomOpenHelper.checkIdentity
          ```

          A fresh install is fine. What's the quickest way out?
      - id: c2m2
        speaker: assistant
        text: |-
          Sorry about the injury. The crash is Room noticing that the tables on the device no longer match your entities. A fresh install is fine because it creates the tables from scratch.

          Raise the database version to 2, and then choose how to get from 1 to 2:

          **Destructive fallback.** `fallbackToDestructiveMigration()` drops everything and starts again. It is the quickest way out if the database is purely a cache, but anything stored only on the phone is lost, and people see an empty screen until the next sync.

          **An automatic migration.** `AutoMigration(from = 1, to = 2)` handles added columns, provided you have the exported schema for both versions.

          **A manual migration.** You write the SQL yourself:

          ```kotlin
          val MIGRATION_1_2 = object : Migration(1, 2) {
              override fun migrate(db: SupportSQLiteDatabase) {
                  db.execSQL("ALTER TABLE lesson ADD COLUMN level TEXT")
              }
          }
          ```

          and register it with `.addMigrations(MIGRATION_1_2)` on the builder.

          I would go manual, since you will need the habit once real customers have the app. Whichever you pick, test it by installing the previous build, opening it, and installing the new one over the top. Running from the IDE onto a clean device is exactly the case that hides this kind of bug.
      - id: c2m3
        speaker: user
        text: |-
          Went manual, pasted yours, and got a new and longer crash:

          ```
          java.lang.IllegalStateException: Migration didn't properly handle: lesson(com.example.belaybook.data.LessonEntity).
           Expected:
          TableInfo{name='lesson', columns={level=Column{name='level', type='TEXT', notNull=true, defaultValue='undefined'}, ...}, indices=[Index{name='index_lesson_level', unique=false, columns=[level]}, Index{name='index_lesson_startsAt', unique=false, columns=[startsAt]}]}
           Found:
          TableInfo{name='lesson', columns={level=Column{name='level', type='TEXT', notNull=false, defaultValue='undefined'}, ...}, indices=[Index{name='index_lesson_startsAt', unique=false, columns=[startsAt]}]}
          ```

          The field is `@ColumnInfo(index = true) val level: String = "ALL"`. It has a default right there! Whoever designed this error message has never had to read it. What is it unhappy about?
      - id: c2m4
        speaker: assistant
        text: |-
          Two differences are buried in there. Room expects `notNull=true`, while my SQL made a nullable column, and it expects an index called `index_lesson_level`, which the migration never created. The `= "ALL"` in your constructor is a Kotlin default, and SQLite knows nothing about it.

          Declare the default to Room:

          ```kotlin
          @ColumnInfo(index = true, defaultValue = "ALL")
          val level: String = "ALL"
          ```

          and make the migration produce exactly the same thing:

          ```kotlin
          override fun migrate(db: SupportSQLiteDatabase) {
              db.execSQL("ALTER TABLE lesson ADD COLUMN level TEXT NOT NULL DEFAULT 'ALL'")
              db.execSQL("CREATE INDEX IF NOT EXISTS index_lesson_level ON lesson(level)")
          }
          ```

          The failed attempt was rolled back, so the device is still on version 1 and the corrected migration will run normally. Nobody has to reinstall.

          For next time, build first and open the new file under `app/schemas`. It has the precise `createSql` for each table and index, which you can copy from. And when you do meet this message, paste the Expected and Found halves into a diff tool with one column per line, because it is close to unreadable otherwise.
      - id: c2m5
        speaker: user
        text: |-
          Upgrades cleanly now. Second item. I went in on Saturday to put the desk screen on their reception tablet and it refused to install. It turns out to be an ancient thing on Android 7.1, bolted to the counter in a steel frame that Marit's brother welded, and she is not replacing it. I'd actually been toying with raising the minimum from 26 to 28 to shrink the testing. How painful is going the other way, given I use java.time absolutely everywhere?
      - id: c2m6
        speaker: assistant
        text: |-
          Not very painful. Core library desugaring supplies `java.time` on older devices, so your code stays as it is:

          ```kotlin
          android {
              compileOptions { isCoreLibraryDesugaringEnabled = true }
          }
          dependencies {
              coreLibraryDesugaring(libs.desugar.jdk.libs)
          }
          ```

          Other things to look at on a tablet that old:

          - Notification channels arrived in API 26, so create them through `NotificationManagerCompat`.
          - Adaptive icons did too, so you need ordinary PNG launcher icons as a fallback.
          - Its list of trusted certificate authorities is dated. Try a real HTTPS call to your server on the device itself.
          - Its time zone data is dated as well, so check a lesson on each side of a clock change.

          Run lint afterwards and it will list any other calls that are too new.

          Android 7.1 is API 25. API 24 needs exactly the same work, so there is nothing to gain by stopping one short. Forget 28, set `minSdk = 24`, and treat that as the floor for as long as the tablet is bolted to the counter.
      - id: c2m7
        speaker: user
        text: |-
          Done, and lint only found two things. Third item, and this is the one that worries me. The instructors keep getting thrown back to the sign-in screen, usually first thing in the morning. Server log from one of them:

          ```
          07:02:11.204 GET  /lessons       401
          07:02:11.209 GET  /me/bookings   401
          07:02:11.211 GET  /me            401
          07:02:11.340 POST /auth/refresh  200
          07:02:11.352 POST /auth/refresh  401 reuse detected, session revoked
          07:02:11.360 POST /auth/refresh  401 session revoked
          ```

          I wrote my own interceptor that catches a 401, refreshes and retries. Each repository builds its own HttpClient from a Koin `factory`, if that matters. Having to fetch a new emailed code every morning is making them hate me. Should I just make the tokens last a year?
      - id: c2m8
        speaker: assistant
        text: |-
          No need, and it would only hide the bug. The access token expires overnight, three requests fail together, and each tries to refresh. The first succeeds and rotates the refresh token. The second presents the old one, which your server rightly treats as suspicious, and it ends the session.

          So only one refresh may be in flight, and the `factory` does matter. Remove your interceptor, use Ktor's `Auth` plugin, which makes concurrent callers wait for a single refresh, and share one client:

          ```kotlin
          single {
              val store: SessionStore = get()
              HttpClient(OkHttp) {
                  install(ContentNegotiation) { json() }
                  install(Auth) {
                      bearer {
                          loadTokens { store.read() }
                          refreshTokens {
                              val response = client.post("$API_URL/auth/refresh") {
                                  markAsRefreshTokenRequest()
                                  contentType(ContentType.Application.Json)
                                  setBody(RefreshRequest(oldTokens?.refreshToken))
                              }
                              if (response.status.isSuccess()) store.save(response.body()) else null
                          }
                      }
                  }
              }
          }
          ```

          It has to be `single`. The coordination happens inside a client, so three clients would race exactly as before. Background workers must use the same instance.

          Send people to the sign-in screen only when the refresh itself returns 401, never on a timeout. To check the fix without waiting until morning, set the access lifetime to 30 seconds on your local server, wait, and open the app. You should see one refresh line in the log.
      - id: c2m9
        speaker: user
        text: |-
          One refresh line. Beautiful. Fourth: payments. I've got a card provider's hosted checkout page working in test mode, opened in a Custom Tab. Then a friend in the pub told me very confidently that Google will throw the app out unless I use their in-app billing and hand over a percentage, and I've slept badly since. The margins on a 16 euro kids lesson are not large. Is he right?
      - id: c2m10
        speaker: assistant
        text: |-
          He is right about a different kind of app. Play's billing requirement covers digital goods and services: extra features, subscriptions to content, in-game items. A climbing lesson is a physical service, delivered by a person in a building, and the payments policy puts those outside Play Billing altogether, along with things like transport and gym memberships. So an ordinary card provider is the correct route, and no percentage goes to the store.

          That would change if Marit started selling, say, training videos to watch in the app. Read the current policy page before you submit, and say in the review notes that all purchases are for in-person lessons.

          The hosted checkout page is a good choice in other ways too, since card numbers never touch your app or your server. A few rules for it:

          - Work out the amount on the server, from the lesson. Never accept a price from the app.
          - Confirm the booking from the provider's webhook. People close the tab before being redirected.
          - Verify the webhook's signature.
          - When the app comes back to the foreground, ask the server for the booking's status and show "Confirming" until it knows.

          Also try the unhappy paths in test mode: a declined card, a bank approval that is abandoned, and a payment that completes after the hold has run out.
      - id: c2m11
        speaker: user
        text: |-
          I shall sleep tonight. On holds running out, I watched one of the instructors' mothers try it, and between finding her glasses and approving the payment in her bank's app she blew straight through the ten minutes. I'm going to put it up to twenty.

          And I am confirming from the webhook, but yesterday one test booking got two confirmation emails and two rows in the payments table, about forty seconds apart. The handler marks it paid, inserts the payment, sends the email and then returns 200. Is the provider broken or am I?
      - id: c2m12
        speaker: assistant
        text: |-
          Neither, quite. Providers deliver webhooks at least once. If your answer is slow, and sending an email inside the handler makes it slow, they assume it was lost and send the same event again. The handler has to be safe to run twice.

          Record each event's id, and let the database tell you whether you have seen it:

          ```sql
          create table processed_event (
            event_id text primary key,
            received_at timestamptz not null default now()
          );
          ```

          ```kotlin
          dbQuery {
              val isNew = ProcessedEvents.insertIgnore { it[eventId] = event.id }.insertedCount == 1
              if (isNew) {
                  confirmBooking(event.bookingId)
                  insertPayment(event)
                  Outbox.enqueue(ConfirmationEmail(event.bookingId))
              }
          }
          call.respond(HttpStatusCode.OK)
          ```

          All of it goes in one transaction, so a failure halfway also forgets the event id and the retry can do the work. A repeat gets a 200 and nothing else happens. The email moves to an outbox table that a background loop sends from, which keeps the handler fast.

          A twenty minute hold will certainly cover finding glasses and a bank approval. The cost is that abandoned checkouts block places for twice as long, which matters most in small groups, so see what Marit thinks. It would also be worth finding out why that first response took so long.
      - id: c2m13
        speaker: user
        text: |-
          I know why it took so long, and it's item five. The hobby tier puts the container to sleep after a quarter of an hour without traffic, and the JVM takes about 25 seconds to wake up. So the first customer of the morning stares at a spinner, webhooks time out, and the nightly job that creates lessons simply didn't run on three nights because nothing was awake to run it. The always-on tier with a database is 47 a month, and Marit made a face. I can't launch on something that naps, so I'm leaving that platform, whatever I said about not wanting to be a sysadmin. What would the smallest sensible replacement look like?
      - id: c2m14
        speaker: assistant
        text: |-
          There are two sensible shapes.

          **A small virtual server running everything.** Two cores and 4 GB is plenty. Docker Compose runs three containers: the Ktor app, Postgres, and Caddy in front for automatic HTTPS.

          ```yaml
          services:
            api:
              image: registry.example.com/belaybook-server:0.6.0
              restart: unless-stopped
              env_file: .env
              depends_on: [db]
            db:
              image: postgres:17
              restart: unless-stopped
              env_file: .env
              volumes: ["pgdata:/var/lib/postgresql/data"]
            caddy:
              image: caddy:2
              restart: unless-stopped
              ports: ["80:80", "443:443"]
              volumes: ["./Caddyfile:/etc/caddy/Caddyfile", "caddy:/data"]
          volumes:
            pgdata:
            caddy:
          ```

          **A virtual server for the app, plus managed Postgres.** About 15 euros a month more, and somebody else looks after the data.

          With either, turn on unattended security upgrades, allow only SSH and the web ports through the firewall, and do not publish the database port. Set a size limit on Docker's logs, because a full disk is the most common way for a small server to die. Add an external check on `/health` that emails you.

          Make the nightly job catch up as well: have it create whatever lessons are missing from the booking window, and run it at startup too. Then a missed night repairs itself.
      - id: c2m15
        speaker: user
        text: |-
          First shape. One rented virtual server in Frankfurt at 8 euros a month, app and Postgres and Caddy all together under Compose, on the gym's card. I ordered it while reading your answer and that's where it stays. Which does mean the data is now my problem, and I once lost a client's database at a previous gig and still think about it in the shower. What should I do about backups?
      - id: c2m16
        speaker: assistant
        text: |-
          The data is small, so you can afford to be thorough with simple tools.

          Things that feel like backups but are not enough by themselves: the provider's disk snapshots, which disappear with the account; a dump sitting on the same disk; and the copies in Room on people's phones, which are partial.

          What I recommend:

          1. Run `pg_dump --format=custom` every night at about 03:00, after the lesson job.
          2. Encrypt the file and upload it to object storage at a **different company** from the one hosting the server.
          3. Keep 14 daily copies and 6 monthly ones.
          4. Have the script report to a monitor when it succeeds, so that silence raises an alarm.
          5. On the first Monday of each month, restore the latest file into a scratch database and count the bookings.

          `restic` handles the encryption and the retention in one tool. Keep what is needed to decrypt it somewhere other than the server, and give Marit a sealed copy.

          With a nightly dump, the worst case is losing a day of bookings, and you could rebuild those from the payment provider's records. I would accept that here and not take on continuous archiving. Step 5 is the one people skip, and it is the only one that tells you whether the other four work.
      - id: c2m17
        speaker: user
        text: |-
          In the calendar. Item six, reminders. The plan is a notification two hours before the lesson. I've read about four different ways of doing it and each article says the other three are deprecated. There's AlarmManager with exact alarms, WorkManager, push from the server... which one do I want?
      - id: c2m18
        speaker: assistant
        text: |-
          None of them is deprecated. They make different promises.

          - **WorkManager** guarantees that work eventually runs, but not when. On an idle phone it can slip a long way. Good for syncing, less so for reminders.
          - **Push from the server** always reflects the latest timetable, but needs a connection at that moment and more moving parts.
          - **Exact alarms** fire on the minute.
          - **Inexact alarms** fire at or somewhat after the time you ask for, and work offline.

          For a notification two hours before the lesson I would use the last:

          ```kotlin
          fun schedule(booking: Booking) {
              val at = booking.startsAt.minus(settings.reminderLead)
              alarmManager.setAndAllowWhileIdle(
                  AlarmManager.RTC_WAKEUP,
                  at.toEpochMilli(),
                  reminderIntent(booking.id),
              )
          }
          ```

          Give each booking its own `PendingIntent`, and cancel it when the booking is cancelled. Ask for the notification permission just after the first successful booking, when the point of it is obvious.

          The articles will push you towards exact alarms, so here is the case against. On recent Android versions that permission is off by default and the customer has to find a switch in system settings, and the variant that is granted automatically is reserved by store policy for alarm clock and calendar apps, so declaring it risks a rejection. A nudge that comes a little late is just as useful, provided the text states the start time, so you would be taking that on for no benefit.
      - id: c2m19
        speaker: user
        text: |-
          Inexact it is. I wired it up over lunch and it works on mine. Then I tried the other test phone, a second-hand Samsung Galaxy A13 I bought for 60 euros precisely because it's slow and awful, and the reminder never came. The only thing I can think of is that its battery died and I had to turn it back on in between. I've heard dark things about Samsung and background apps. Do I need to beg people to turn off battery optimisation?
      - id: c2m20
        speaker: assistant
        text: |-
          You have heard correctly that some manufacturers are aggressive with background apps, and a short help page about "sleeping apps" does no harm. But I would not beg anyone yet, because the flat battery explains this completely: Android forgets every scheduled alarm when the device shuts down, on all brands.

          You have to set them again at startup, from the bookings in Room:

          ```xml
          <uses-permission android:name="android.permission.RECEIVE_BOOT_COMPLETED" />

          <receiver android:name=".reminders.RescheduleReceiver" android:exported="false">
              <intent-filter>
                  <action android:name="android.intent.action.BOOT_COMPLETED" />
                  <action android:name="android.intent.action.MY_PACKAGE_REPLACED" />
              </intent-filter>
          </receiver>
          ```

          ```kotlin
          class RescheduleReceiver : BroadcastReceiver() {
              override fun onReceive(context: Context, intent: Intent) {
                  WorkManager.getInstance(context).enqueueUniqueWork(
                      "reschedule-reminders",
                      ExistingWorkPolicy.REPLACE,
                      OneTimeWorkRequestBuilder<RescheduleWorker>().build(),
                  )
              }
          }
          ```

          The worker reads upcoming confirmed bookings and calls `schedule` for each. Scheduling with the same `PendingIntent` replaces the earlier alarm, so it is safe to run this after every sync as well, which covers lessons that get moved. If the reminder time passed while the phone was off but the lesson has not started, show it immediately.

          To test, book something, restart, unlock, wait a minute and look for your package in `adb shell dumpsys alarm`.
      - id: c2m21
        speaker: user
        text: |-
          Survives a restart now. I've just come off the phone with Marit, who had opinions. She thinks 24 hours for free cancellation is harsh compared with the gym across town and wants 12. She also wants a waiting list, which was never in the quote, but the Tuesday beginner class is full every single week and I can see her point. I said yes before my brain caught up. How should a waiting list work, at its simplest?
      - id: c2m22
        speaker: assistant
        text: |-
          Changing free cancellation from 24 hours to 12 is one value in the settings table. Make sure the wording in the app and in the confirmation email is built from that value too.

          For the waiting list there are three common designs:

          1. **Tell everyone.** When a place opens, notify the whole list and the fastest person gets it. Very little code, but most people tap the notification only to be disappointed.
          2. **Offer in turn.** The first in line gets the place reserved for a while. If they do not pay, it passes to the next.
          3. **Book automatically.** Charge the first in line. This needs stored cards and produces surprised customers.

          I would take the second, because you have most of it already. An offer is just a `HELD` booking created by the server, with a different expiry.

          ```sql
          create table waitlist_entry (
            lesson_id bigint not null references lesson,
            participant_id bigint not null references participant,
            joined_at timestamptz not null default now(),
            primary key (lesson_id, participant_id)
          );
          ```

          Create the offer in the same transaction as the cancellation, under the lesson lock, so that a passer-by cannot take the place first. As a starting point, give each person 30 minutes to respond. Offers do need to reach people promptly, so this is where you will need push messages, with an email as backup.

          Since it was never in the quote, put in writing that it is an extra before you start, even if you have already said yes.
      - id: c2m23
        speaker: user
        text: |-
          Offer in turn, yes. Thirty minutes seems tight, though. Half these people are teachers and nurses who can't look at a phone for a whole morning, and if somebody cancels at midnight the offer would have gone through the entire list by breakfast. But I don't want a place sitting frozen all day either. I really don't have a view, so would you just pick something and I'll build whatever you say?
      - id: c2m24
        speaker: assistant
        text: |-
          You are right that thirty minutes fails both the nurses and the midnight cancellation. The tension is between fairness to the person at the front and the gym's interest in filling the place. An hour still misses anyone on a shift, and half a day means only one or two people get asked before the lesson.

          So build this: **each person gets four hours to accept, and the clock does not run between 22:00 and 08:00.** An offer never lasts beyond one hour before the lesson starts. After that point the place simply goes back on general sale.

          ```kotlin
          fun offerExpiry(now: ZonedDateTime, lessonStart: ZonedDateTime): ZonedDateTime =
              minOf(
                  now.plusWakingTime(Duration.ofHours(4), from = LocalTime.of(8, 0), until = LocalTime.of(22, 0)),
                  lessonStart.minusHours(1),
              )
          ```

          `plusWakingTime` is a small helper of your own that uses up what is left of today's window and carries the rest to tomorrow. Hold overnight notifications until the morning.

          Show the deadline as a time of day, such as "Yours until 12:00", and include a "No thanks" button. Many people will decline at once, which moves the list along faster than any timeout.
      - id: c2m25
        speaker: user
        text: |-
          Building exactly that. I did also send the email about it being an extra, and she's agreed to 850 on top of the original price for the waiting list, so thank you for the shove.

          She replied about the checkout hold in the same message. Twenty is too long for her, she watched a lead course look full on Saturday because two people had wandered off mid-payment. We've met in the middle at fifteen minutes and I've promised not to touch it again.

          Next, the desk screen. It needs to show new bookings without anybody poking it. Is this finally my excuse to use WebSockets?
      - id: c2m26
        speaker: assistant
        text: |-
          It is an excuse, but not a good one. Ktor makes WebSockets easy to open. The work is in everything afterwards: reconnecting when the wifi drops, renewing authentication on a long-lived connection, and catching up on whatever was missed, for which you need an ordinary fetch anyway.

          There is one tablet, and nobody at the desk will notice a booking appearing half a minute late. Poll while the screen is visible:

          ```kotlin
          val lifecycle = LocalLifecycleOwner.current.lifecycle
          LaunchedEffect(lifecycle) {
              lifecycle.repeatOnLifecycle(Lifecycle.State.STARTED) {
                  while (true) {
                      vm.refreshRoster()
                      delay(30.seconds)
                  }
              }
          }
          ```

          That is two small requests a minute, and it recovers from any failure by simply trying again.

          Some touches that help at a front desk:

          - Keep the display awake with `FLAG_KEEP_SCREEN_ON` on that screen only.
          - Show when the last successful update was, and make it prominent after a few minutes.
          - List held places separately as "paying now", so staff can see why a lesson looks full.
          - Give the tablet its own staff account that can see the roster and tick people in, and nothing more.

          Keep the list on screen during each refresh, or it will jump back to the top every thirty seconds while someone is reading it.
      - id: c2m27
        speaker: user
        text: |-
          Boring wins again. Now a cosmetic one. I've switched off the wallpaper-based colours. Marit's lock screen is a photo of her brown spaniel, so on her phone the entire app came out the colour of gravy, and she thought I'd designed it that way and had been too polite to say so for a week. She wants it to match the orange on their sign and T-shirts on every phone, which is fair. The trouble is that white text on that orange looks weak to me. How do I build a proper scheme from one brand colour?
      - id: c2m28
        speaker: assistant
        text: |-
          Your eye is right. White on a bright orange usually has a contrast ratio below 3 to 1, and normal text needs 4.5 to 1.

          Feed the brand colour into Material Theme Builder as the seed, and export the Compose files. It generates light and dark schemes in which each colour has a matching "on" colour that is readable.

          ```kotlin
          @Composable
          fun BelayBookTheme(dark: Boolean = isSystemInDarkTheme(), content: @Composable () -> Unit) {
              MaterialTheme(
                  colorScheme = if (dark) DarkScheme else LightScheme,
                  content = content,
              )
          }
          ```

          Be ready for one surprise: to make white text readable, the tool darkens the orange, and dark orange is brown. Given recent history, you may want to avoid that. Keep the true orange for large filled areas such as the main button and the header, put near-black text on it, and use the darker tone only for small things like links and outlines.

          Also check that the error colour can be told apart from the brand colour, as red and orange sit close together. An icon and a few words beside each error settles that for everyone.

          Send Marit screenshots of both the light and dark versions before you ship it, since she evidently will not complain unprompted.
      - id: c2m29
        speaker: user
        text: |-
          Black on orange looks like a proper climbing brand, actually. While I'm in the UI: the lesson detail screen currently gets the entire Lesson object passed through navigation as JSON, and I noticed the number of places left is stale if you sit on it for a while. Is passing the object a bad habit?
      - id: c2m30
        speaker: assistant
        text: |-
          It is, and the stale number is the symptom. A navigation argument is a snapshot taken at the moment of the tap. Pass the id and let the destination observe Room:

          ```kotlin
          @Serializable
          data class LessonDetail(val lessonId: Long, val source: EntryPoint)

          enum class EntryPoint { TIMETABLE, MY_BOOKINGS, NOTIFICATION }

          class LessonDetailViewModel(handle: SavedStateHandle, repo: LessonRepository) : ViewModel() {
              private val route = handle.toRoute<LessonDetail>()

              val lesson = repo.observe(route.lessonId)
                  .stateIn(viewModelScope, SharingStarted.WhileSubscribed(5_000), null)
          }
          ```

          Now any sync updates the open screen, and the screen restores properly if Android kills the process while the customer is away in their banking app. The `source` argument is optional, but it lets you decide where Back should lead when someone arrives from a reminder.

          It also prepares you for links. A notification or an email can carry an id, but it cannot carry a whole object.

          Handle the case where the id is not in Room yet: fetch that one lesson, and show "This lesson is no longer available" on a 404. And however fresh the number of places looks, the server's answer at booking time is the one that counts, so keep the friendly message for a 409.
      - id: c2m31
        speaker: user
        text: |-
          Changed. One thing I keep tripping over is that I can't tell which build the instructors have when they report something, because every one of them is version 1.0 (1). I've been sending APKs round in the group chat like a barbarian. What's a sane way to number and distribute these?
      - id: c2m32
        speaker: assistant
        text: |-
          Move to the store's internal testing track now. Testers join once through a link and then get updates like any other app, usually within minutes of an upload. It also makes you deal with bundles and signing while nothing is at stake.

          Each upload needs a higher `versionCode`, so derive it from the name:

          ```kotlin
          val major = 0
          val minor = 7
          val patch = 0

          defaultConfig {
              versionName = "$major.$minor.$patch"
              versionCode = major * 10_000 + minor * 100 + patch
          }
          ```

          Then make the version easy to find:

          - Print it at the bottom of the account screen.
          - Send it in a header with every request, and log it on the server.
          - Tag the commit for each upload.
          - Give debug builds an `applicationIdSuffix`, so both can be installed side by side.

          Enrol in Play App Signing when asked. The store keeps the certificate that customers' copies are signed with, and you hold only an upload key, which can be reset if you lose it. Keep that file out of the repository.

          The instructors will have to uninstall the group chat version once, because the signatures differ. Warn them that they will need to sign in again, or they will think the morning bug has come back.
      - id: c2m33
        speaker: user
        text: |-
          Will do tonight. I do my best work between about nine and midnight anyway, once the house is quiet, mornings are only good for email and talking to you.

          Refunds, quickly, before I forget. With the 12 hour rule, someone who cancels in time gets their money back, but the provider keeps its fee either way. Marit wondered about giving credit instead. Is that a rabbit hole?
      - id: c2m34
        speaker: assistant
        text: |-
          A medium-sized one. Credit sounds like a single number on the customer, but it soon needs a ledger, part-credit and part-card payments, rules for refunding those, an expiry policy, and a conversation with the gym's accountant, because unspent credit is money they owe.

          Compare that with what it saves. If the fee is around 60 cents and there are 30 cancellations in a month, the gym loses 18 euros. It would take years to pay for the work.

          For the first release I would refund to the card and keep the flow simple:

          1. The app asks the server what cancelling would mean right now, and shows either "Full refund" or "No refund, as it is less than 12 hours before the lesson".
          2. The customer confirms.
          3. The server checks again, cancels, frees the place for the waiting list, and queues the refund in the outbox.
          4. The refund call uses the booking id as its idempotency reference, so a retry cannot pay out twice.

          When the gym itself cancels a lesson, refund everyone whatever the time. Give Marit a way to override the rule for individuals too, since somebody will have a sick child in the first week. And say on screen that refunds take several working days to appear, or the desk will get the calls.
      - id: c2m35
        speaker: user
        text: |-
          Card refunds only, then. Last thing today. I found that a lesson Marit deleted from the schedule was still sitting on my phone days later. My sync downloads the window and calls `@Upsert` on the lot. I assume upsert doesn't remove anything. Do I need tombstones and change feeds and all that?
      - id: c2m36
        speaker: assistant
        text: |-
          Upsert only adds and updates, so anything that disappears from the server lingers. But at a few hundred rows you do not need change feeds. You already download the whole window, so treat that response as the truth for the window:

          ```kotlin
          @Transaction
          suspend fun replaceWindow(from: Instant, to: Instant, fresh: List<LessonEntity>) {
              deleteInWindowExcept(from, to, fresh.map { it.id })
              upsertAll(fresh)
          }

          @Query("DELETE FROM lesson WHERE startsAt >= :from AND startsAt < :to AND id NOT IN (:keep)")
          suspend fun deleteInWindowExcept(from: Instant, to: Instant, keep: List<Long>)
          ```

          Call it only after a complete, successful response. A failed request must never be mistaken for an empty timetable. Have the server state the window's bounds in the response, so the two sides cannot disagree about them.

          Older SQLite versions allow 999 parameters in a statement, which applies to the reception tablet. You are well below that, but it deserves a comment.

          On the server, let Marit delete a lesson only while nobody is booked on it. Otherwise it should be marked as cancelled, so that customers see what happened, get their refund, and have their reminder removed.
  - id: c3
    at: 2026-04-28T09:15:00Z
    messages:
      - id: c3m1
        speaker: user
        text: |-
          It's release week for the climbing lesson app and naturally everything is on fire. I turned on minification for the first time yesterday, which took the download from 19 MB to 7, and felt very pleased with myself until I opened it. The debug build is perfect. The release build shows the splash screen and dies. All I have from the tester is "it closed". I've had four hours' sleep and I've given up coffee this month, of all months, so it's rooibos and spite keeping me going. Where do I even start?
      - id: c3m2
        speaker: assistant
        text: |-
          When the debug build is perfect and the release build dies, R8 has almost always removed or renamed something that is looked up by name at runtime. Get the real exception before changing any rules.

          1. Install the release variant on your own phone.
          2. Open it, let it crash, and run `adb logcat -b crash -d`.
          3. If the names are scrambled, pass the trace through `retrace` with `app/build/outputs/mapping/release/mapping.txt`.

          The usual suspects in a stack like yours:

          - **Serialization,** if a serializer is found by reflection. The library ships its own rules, so this is rarer than it used to be.
          - **The HTTP engine,** if you rely on it being discovered automatically.
          - **Workers,** which are created from their class names.
          - **Resources** fetched by name, if resource shrinking is on.

          You will find advice online to add this:

          ```
          -keep class com.example.belaybook.** { *; }
          ```

          It will probably stop the crash, but it switches off shrinking for all your own code and leaves you not knowing what was wrong. Setting `isMinifyEnabled = false` is a more honest emergency exit if you run out of time. Paste the trace first, though, as these are often one-line fixes.
      - id: c3m3
        speaker: user
        text: |-
          Got it:

          ```
          FATAL EXCEPTION: main
          Process: com.example.belaybook, PID: 18342
          java.lang.IllegalArgumentException: Cannot find class with name "com.example.belaybook.nav.EntryPoint". Ensure that the serialName for this argument is the default fully qualified name.
              at androidx.navigation.serialization.NavTypeConverterKt.getClass
              at androidx.navigation.serialization.NavTypeConverterKt.parseEnum
              at androidx.navigation.serialization.RouteSerializerKt.generateNavArguments
              at com.example.belaybook.nav.AppNavHostKt.AppNavHost
          ```

          That's the little three-value thing that says which screen you came from. It definitely exists, I'm looking at it. Why can't it find it?
      - id: c3m4
        speaker: assistant
        text: |-
          It exists, but under another name. Type-safe navigation loads enum arguments by their original fully qualified name, and R8 has renamed the class to something like `a.b.c`. The graph is built at startup, which is why it dies right after the splash screen.

          Tell R8 to leave that one class alone:

          ```kotlin
          import androidx.annotation.Keep

          @Keep
          @Serializable
          enum class EntryPoint { TIMETABLE, MY_BOOKINGS, NOTIFICATION }
          ```

          Do the same for every other enum that appears in a route. You need no package-wide rule, and the download stays the size it is. I suggested that argument last month without mentioning this, so I am sorry for the lost sleep.

          One crash at startup can hide others further in, so go through the minified build once from end to end: sign in, book, pay, cancel, join a waiting list, and receive a reminder. Make that a habit before each upload. The mapping file is included in the bundle automatically, but keep a copy alongside each tag as well.
      - id: c3m5
        speaker: user
        text: |-
          It opens! And the walk-through turned up something else. On the add-a-child form, on newer phones, the keyboard comes up and sits right on top of the Save button and the last field, and you can't scroll to them. On the ancient reception tablet it's fine, which is insulting. The layout is a Scaffold with a Column inside and I do apply the padding it hands me. What's going on?
      - id: c3m6
        speaker: assistant
        text: |-
          On Android 15 and later, apps that target a recent SDK are drawn edge to edge. The system no longer shrinks your window to make room for the keyboard. It reports the keyboard as an inset and expects you to deal with it. The old tablet still uses the old behaviour.

          The padding that `Scaffold` hands you covers the system bars, but not the keyboard. The first thing to try is:

          ```kotlin
          Column(
              Modifier
                  .padding(innerPadding)
                  .verticalScroll(rememberScrollState())
                  .imePadding()
          ) { /* fields and button */ }
          ```

          Some general improvements for forms while you are there:

          - Set `imeAction = ImeAction.Next` on each field and `Done` on the last, with Done triggering Save.
          - Use `KeyboardCapitalization.Words` for names.
          - Keep the typed values in the ViewModel or in `rememberSaveable`, so that rotating the phone does not clear them.
          - Check with both gesture navigation and the three-button bar, as the bottom inset differs.

          The screen where people type the emailed code probably has the same problem, so look at that one too.
      - id: c3m7
        speaker: user
        text: |-
          Worse, in an interesting way. Now the whole screen slides up so the title bar goes off the top, and there's a fat empty stripe between the form and the keyboard, and the field I'm typing in is still sometimes hidden. Any other ideas?
      - id: c3m8
        speaker: assistant
        text: |-
          Those are three separate effects, and my snippet was incomplete.

          The title sliding away means the window is being panned as well as padded. Stop that on the activity in the manifest:

          ```xml
          android:windowSoftInputMode="adjustResize"
          ```

          The stripe is the navigation bar's height being counted twice, once by the Scaffold and once within the keyboard inset. And the field stays hidden because I put the keyboard padding inside the scrolling area, where it needs to shrink the area itself. The order of modifiers matters:

          ```kotlin
          Scaffold(topBar = { /* ... */ }) { innerPadding ->
              Column(
                  Modifier
                      .fillMaxSize()
                      .padding(innerPadding)
                      .consumeWindowInsets(innerPadding)
                      .imePadding()
                      .verticalScroll(rememberScrollState())
              ) { /* fields and button */ }
          }
          ```

          Call `enableEdgeToEdge()` in `onCreate` too, so old and new devices behave alike. With all of that in place the title stays put, the form ends exactly at the top of the keyboard, and Save can be scrolled into view. Wrap it up as a `FormScaffold` so you only have to get it right once.
      - id: c3m9
        speaker: user
        text: |-
          Perfect on everything I own. Now, the store. I submitted to the closed track last week and got a rejection that says the app allows account creation but offers no way to delete the account. Fair enough, I forgot. My first thought was `delete from customer` with cascades all the way down, and let the bookings and payments go with it. Is there anything wrong with the simple approach?
      - id: c3m10
        speaker: assistant
        text: |-
          The store wants two things: a way to delete the account from inside the app, and a web page where someone who has already uninstalled it can ask for the same. The page's address goes in the data safety form. A small page at `https://book.example.com/delete-account` that uses your emailed code is enough.

          The flow in the app:

          1. Account, then Delete account, with a plain description of what will happen.
          2. If there are upcoming bookings, list them and cancel them under the normal rules.
          3. Confirm with a fresh code.
          4. Revoke all sessions, clear Room, and cancel any reminders.

          Remove waiting list entries and push registrations outright.

          The cascade is the part I would not do. Paid bookings are the gym's sales records, which tax law obliges it to keep for years, and if they vanished, past monthly totals would change and stop matching the payment provider's payouts. A card dispute can also arrive months after the customer has left. So anonymise: blank the name and email on the customer and their participants, set `deleted_at`, and leave the booking and payment rows attached to that empty shell. The policy allows retention for legal reasons as long as your privacy notice says so. Ask the gym's accountant for the exact period.
      - id: c3m11
        speaker: user
        text: |-
          Anonymising, then. I'll write that this afternoon.

          News from the trial, by the way. We've had 34 real customers on the closed track for two weeks, and the 12 hour rule has been a small disaster, because people cancel an evening class at breakfast, after Marit has already confirmed the day's instructors. She wanted to go back to 24, the instructors said that punishes anyone who gets ill the evening before, and after a staff meeting that I'm glad I missed, it's 18 hours. That's printed on the new posters, so it isn't moving again.

          What do I do about people who booked under the old rule?
      - id: c3m12
        speaker: assistant
        text: |-
          Honour what they were shown. Someone who paid when the screen said 12 hours should keep 12 hours, and with a trial group that small it will cost almost nothing.

          The clean way is to record the deadline on the booking when it is made, just as you record the price:

          ```sql
          alter table booking add column free_cancel_until timestamptz;

          update booking b
          set free_cancel_until = l.starts_at - interval '12 hours'
          from lesson l
          where l.id = b.lesson_id;

          alter table booking alter column free_cancel_until set not null;
          ```

          Deploy that first, then change the setting. New bookings take their deadline from the new value, and the cancellation check becomes a comparison with the column.

          This also improves the wording. "Free cancellation until Monday 23:30" is easier to act on than a number of hours that the customer has to subtract.

          Two edge cases to cover. A person who books after the deadline has already passed, which will be common with waiting list offers, should be told before paying that there is no refund. And if the gym moves a lesson, let everyone on it cancel freely.

          Finally, search the strings, the emails and the store description for any leftover "12 hours" or "24 hours" typed in by hand.
      - id: c3m13
        speaker: user
        text: |-
          Found a "24 hours" in the welcome email, from March. Good call.

          Next fire. The waiting list emails have a link like https://book.example.com/lesson/812 which is meant to open the app. With the release build I install from my laptop, it does. For everyone who got the app from the store, it opens the browser. Same code, same version. The intent filter has autoVerify, and the assetlinks file is there, I can load it. On a store copy I get:

          ```
          $ adb shell pm get-app-links com.example.belaybook
            Domain verification state:
              book.example.com: 1024
          ```

          How can the same build behave in two different ways?
      - id: c3m14
        speaker: assistant
        text: |-
          That state means verification failed on the device. The general checklist for App Links is:

          - The file is served at `/.well-known/assetlinks.json` over HTTPS, with no redirect.
          - Its content type is `application/json`.
          - The package name matches, without a debug suffix.
          - The filter has the `VIEW` action and both the `DEFAULT` and `BROWSABLE` categories.
          - Your mail service is not rewriting links for click tracking.

          Since the copy from your laptop works, all of those must be fine already. What differs is the signature. Your local build is signed with your upload key, but the store re-signs the app with its own app signing certificate before delivering it, and your file lists only the first.

          In the Play Console, open the app signing page, copy the SHA-256 fingerprint of the **app signing** certificate, and add it beside the existing one:

          ```json
          "sha256_cert_fingerprints": [
            "<fingerprint of the upload certificate>",
            "<fingerprint of the store's app signing certificate>"
          ]
          ```

          No new release is needed. On your phone, run `adb shell pm verify-app-links --re-verify com.example.belaybook` and check again for `verified`. The file is cached along the way, so allow some time, and existing testers may not pick it up until their next update.
      - id: c3m15
        speaker: user
        text: |-
          It says verified. I would never have got that on my own.

          More trial feedback: several people said the reminder two hours before is too late, since they're already at work without their shoes and harness. One wanted it the night before, one wanted both, and one man wants no notifications of any kind ever and told me so at some length by the lockers. Should I make it configurable?
      - id: c3m16
        speaker: assistant
        text: |-
          Not in release week. A setting means a screen, storage, rescheduling when it changes, and more combinations to test, and most people never open settings. A better default will help more of them.

          The feedback suggests the reminder has two possible jobs:

          - **"Pack your things."** This has to arrive before they leave home, so the evening before or early that morning.
          - **"Time to set off."** This is what two hours before does, and people who booked a lesson rarely need it.

          There is a third job worth considering, which is "cancel now if you can't come". A reminder that lands while cancelling is still free gets places back to the waiting list, whereas one that lands just after the deadline will irritate people.

          So the candidates are a longer fixed gap such as four hours, a set time on the day, a set time the day before, or two notifications. I would lean towards a set time, because any fixed gap ends up in the middle of the night for some lesson or other.

          The man by the lockers is already catered for. Put reminders and waiting list offers in separate notification channels, and he can switch off either in system settings without you building anything.
      - id: c3m17
        speaker: user
        text: |-
          The point about cancelling decides it. One reminder only, at seven in the evening on the day before, whatever time the lesson is, and the two-hour one goes in the bin. It won't beat the deadline for morning classes but it will for the evening ones, which are the ones with queues. No setting.

          Now the store listing. I have the artistic ability of a filing cabinet, and it wants screenshots and a description. What should actually be in the pictures?
      - id: c3m18
        speaker: assistant
        text: |-
          Nearly everyone who sees this listing will have scanned a poster at the gym, so its job is to confirm that they have found the right app. That takes very little artistry.

          I would use four portrait screenshots, in this order:

          1. **The timetable** on a busy Saturday, with the gym's name visible. Caption: "See what's on".
          2. **A lesson's detail page** with places left and the price. "Book in a few taps".
          3. **My bookings,** showing a parent with two children. "The whole family in one place".
          4. **A waiting list offer.** "Full? We'll tell you when a place opens".

          Leave out the sign-in screen and the desk screen. Use invented names from your seed data, never real customers, and take them all in the light theme with the system's demo mode on, so the status bar is tidy. A plain orange band with a dark caption above each is all the design you need.

          For the wide feature graphic, ask Marit for a photo of the wall with nobody identifiable in it.

          Put the gym's name in the app's title, because that is what people will search for. Start the description with what it does and where, and leave prices and cancellation terms out of it, since those change and the listing is easy to forget.
      - id: c3m19
        speaker: user
        text: |-
          I can manage an orange band. Then there's the data safety form, which reads like a customs declaration. We have email, name, the children's first names and age bands, bookings, and the push registration. Cards are all on the provider's page. And there's a question about whether the app is aimed at children, which makes me nervous given the kids club. How do I answer these without lying by accident?
      - id: c3m20
        speaker: assistant
        text: |-
          Work from what actually leaves the phone, including anything sent by libraries. From your list:

          | Data | Collected | Purpose |
          |---|---|---|
          | Email address | yes | account management |
          | Name | yes | app functionality |
          | Other personal info (participants, age bands) | yes | app functionality |
          | Purchase history | yes | app functionality |
          | Device or other IDs (push) | yes | app functionality |
          | Location, contacts, photos, health | no | |

          Card details typed into the provider's own page, which your app never sees, generally do not count as collected by you, but check the form's help text against your setup. Companies that only process data on the gym's behalf are normally not counted as sharing. You can say that data is encrypted in transit and, after this afternoon, that users can request deletion.

          The audience question is about who uses the app, not who attends the lessons. Adults sign in and pay, and children have no accounts, so choose 18 and over, and keep the listing from looking as though it is meant to appeal to children.

          Before submitting, look at the merged manifest for permissions that a library has slipped in, especially the advertising ID. Then read the privacy notice side by side with the form, because a mismatch between the two is a common cause of rejection.
      - id: c3m21
        speaker: user
        text: |-
          No advertising ID, thank goodness. Now, actually pressing the button. The first version obviously goes to everybody, but I'm already thinking about updates, because I have a horror of breaking it for the whole gym at once. I see there's a percentage thing. How would you stage them?
      - id: c3m22
        speaker: assistant
        text: |-
          A conventional staged rollout for updates looks like this:

          - 5 percent for a day
          - 20 percent for two days
          - 50 percent for two days
          - then everyone

          At each step, look at the server's error log by app version, at the number of completed bookings, and at whatever the front desk has heard. If something is wrong, halt the rollout.

          It is important to know what halting does. It stops more people from getting the update, but those who have it keep it. The only cure for them is a newer build with a higher version code, so keep the release process quick.

          That has consequences for how you write changes:

          - Two app versions will be talking to the server at once, so add fields and never rename or remove them in the same release.
          - Deploy the server first, then the app.
          - Set `ignoreUnknownKeys = true` in the app's JSON configuration before the first public version goes out.
          - Be most careful with releases that include a Room migration, since the old code cannot open the new database.

          Send every build through the internal track first, and have an instructor make one real booking with it.
      - id: c3m23
        speaker: user
        text: |-
          Hang on, we'll have perhaps 300 users by summer. Five percent is fifteen people, of whom maybe two open the app that day, so I'd learn nothing and spend a week doing it. I'm going to do two steps: a third of users on a Monday, and everyone on the Wednesday if the desk hasn't heard any screaming.

          That does raise the question of people who never update. My own father is running apps from about 2019. Can I force them when I really need to?
      - id: c3m24
        speaker: assistant
        text: |-
          You are right, those percentages are meant for much bigger audiences, and your simpler schedule suits this one.

          You can force an update, but only if the mechanism is in the very first public version, so add it today. The app already sends its version with each request. Have the server compare it with a minimum held in settings:

          ```kotlin
          val VersionGate = createApplicationPlugin("VersionGate") {
              onCall { call ->
                  val code = call.request.header("X-App-Version-Code")?.toIntOrNull() ?: return@onCall
                  if (code < settings.minimumAppVersion) {
                      call.respond(HttpStatusCode.UpgradeRequired)
                  }
              }
          }
          ```

          In the app, catch that status in one place and show a screen that says "Please update to keep booking", with a button to the store page. Leave the cached bookings readable behind it, so that nobody is stuck at the desk. Requests without the header, such as payment webhooks, pass straight through.

          Use it rarely, for a payment bug or a breaking change to the API. Never raise the minimum while a staged rollout is still in progress, or you will demand an update that the store is not yet offering to most people. And check that the reception tablet has updated before you do, since nobody ever looks at its notifications.
      - id: c3m25
        speaker: user
        text: |-
          In it goes. A performance thing, since I'm here: on the slow phone the timetable stutters for the first few seconds after a cold start and is smooth afterwards. That's the release build, before you ask. Is that worth chasing this week or is it just what a cheap phone does?
      - id: c3m26
        speaker: assistant
        text: |-
          Stuttering at first and smooth afterwards is the signature of code that has not been compiled ahead of time yet. Android interprets it to begin with and optimises the busy parts later. It tends to improve by itself after a day or so, once the phone has been idle on a charger.

          A baseline profile for your own screens would shorten that, but it needs another module and a device to generate it on. I would not start on that this week.

          Ten minutes on the cheap checks is reasonable:

          - Create `DateTimeFormatter` instances once, not inside each card.
          - Do sorting and grouping in the ViewModel, not in the composable.
          - Make sure instructor photos are resized on the server. Decoding a full camera image for a small circle is a classic cause.
          - Keep the list's keys, and add a `contentType` if you mix headers and cards.
          - Do not read stored preferences with `runBlocking` during startup.

          If none of those applies, ship it. A few rough seconds on the slowest phone you could find will not stop anyone from booking, whereas a rushed change to startup code in release week might.
      - id: c3m27
        speaker: user
        text: |-
          The instructor photos were 4 MB each. Each! Resized, and it's fine now. Let us never speak of it.

          Marit has just forwarded a message from a trial customer who says she was charged but the app showed "Confirming" forever. I looked, and the booking is confirmed on the server and she got the email. She says she went off to her banking app, came back, and it just sat there until she pulled down on My Bookings. I poll five times, two seconds apart, starting when the Custom Tab is launched. Oh. That's the bug, isn't it?
      - id: c3m28
        speaker: assistant
        text: |-
          That is the bug. Your ten seconds of polling are over before she has even found her card. Tie the checking to the screen being in front, so that it starts again each time she returns:

          ```kotlin
          LaunchedEffect(bookingId) {
              lifecycle.repeatOnLifecycle(Lifecycle.State.RESUMED) {
                  var wait = 1.seconds
                  while (vm.refreshStatus(bookingId) == BookingStatus.HELD) {
                      delay(wait)
                      wait = (wait * 2).coerceAtMost(10.seconds)
                  }
              }
          }
          ```

          Have `refreshStatus` treat a network error as "still held", so a dropped connection does not end the loop. It finishes by itself when the booking is confirmed or the hold expires.

          Keep `bookingId` in the route or in `SavedStateHandle`. Banking apps are heavy, and on a cheap phone Android may well kill your process while the customer is in one. You can simulate that by putting the app in the background and running `adb shell am kill com.example.belaybook`.

          After half a minute or so, change the text to "This is taking longer than usual. If you have paid, you will get an email, and there is no need to pay again." The worst outcome of a stuck spinner is a second payment.
      - id: c3m29
        speaker: user
        text: |-
          Fixed and tested with the kill command. I added up my time sheet while it was building, which was a mistake: 212 hours so far, against the 150 I estimated. I don't want to work out the hourly rate. And Marit has started saying things like "when you do the next bit" and "you'll keep an eye on the server, won't you", in a tone that suggests she thinks that's included until one of us dies. I like her and I want to keep the client. How should I handle support after launch?
      - id: c3m30
        speaker: assistant
        text: |-
          Raise it now, before launch, while it is a normal part of finishing the project. In two months it would sound like a complaint. She is probably not trying it on, and simply has no idea that software needs upkeep.

          Separate three things for her:

          - **Defects** in what you agreed to build.
          - **Upkeep:** server updates, checking backups, library updates, and the store's yearly target version requirement.
          - **New features,** which is what "the next bit" means.

          The usual arrangements are pure hourly billing, prepaid blocks of hours, or a monthly fee. Hourly looks cheapest to a client, but it discourages them from calling and leaves the preventive work unpaid. Blocks are better, but still reactive.

          Do not try to recover the overrun through the support price. Note where the extra time went and use that in your next fixed quote.

          What I would propose is 30 days of free defect fixes from launch, followed by a retainer of 240 euros a month covering up to three hours of upkeep, with no rollover and two months' notice on either side. New features are quoted separately. Promise a response by the next working day and no more than that, and make sure the desk knows that the paper diary is the fallback if the server is down on a Sunday.
      - id: c3m31
        speaker: user
        text: |-
          I'll put something like that to her on Thursday and see what face she makes. One of the "next bits" is an iPhone version, since about four in ten of her customers have one and are currently being told to ring the desk. I don't own a Mac and I've no wish to. Is there a cheap way to serve those people?
      - id: c3m32
        speaker: assistant
        text: |-
          There are three routes, at very different prices.

          **A native iPhone app** gives the best result, but it is a second codebase in a new language, with its own store process. You would need a Mac.

          **Compose Multiplatform** would let you reuse much of the UI, and both Room and your HTTP client support it. You would still have to replace `java.time`, redo reminders and push, and build on a Mac or a rented one. It is cheaper than starting again, but it is not cheap.

          **A small booking website** served by the Ktor server needs no Mac and no review. Sign-in by emailed code, the hosted checkout and all the booking rules exist already. You need perhaps five server-rendered pages: timetable, lesson, sign in, my bookings, and cancel. Reminders and waiting list offers would go by email.

          The website also covers people on laptops, and it gives those links in your emails somewhere useful to land when the app is not installed. You are building the first page of it this afternoon for account deletion.

          Whichever she is interested in, treat it as a new project with its own quote, and wait for a month of real use first. The rules have changed several times already, and it is better to let them settle before there are two front ends to update.
      - id: c3m33
        speaker: user
        text: |-
          I'll float the website and promise nothing. Something odd in the server log from last night, while I have you:

          ```
          03:00:04 WARN  HikariPool-1 - Connection is not available, request timed out after 30000ms (total=5, active=5, idle=0, waiting=3)
          03:00:04 ERROR OutboxLoop - java.sql.SQLTransientConnectionException
          03:00:41 INFO  OutboxLoop - sent 14 messages
          ```

          It recovered by itself and nobody was awake to notice. The outbox loop opens a transaction per message and sends the email inside it, several at once. Do I just make the pool bigger?
      - id: c3m34
        speaker: assistant
        text: |-
          A bigger pool would move the limit without removing the cause. Each message keeps a database connection for as long as the mail service takes to answer, so five slow emails use up all five connections. At three in the morning that is harmless. When Marit cancels a whole competition day at lunchtime, it would block bookings.

          Do not hold a connection across a network call. Split the work into three steps:

          ```kotlin
          val batch = dbQuery { Outbox.claim(limit = 10, lease = 5.minutes) }
          for (message in batch) {
              val result = runCatching { mailer.send(message) }
              dbQuery {
                  if (result.isSuccess) Outbox.markSent(message.id)
                  else Outbox.retryLater(message.id)
              }
          }
          ```

          `claim` stamps the rows with a lease and commits immediately. If the process dies partway, the lease runs out and they are picked up again. Sending one at a time is quite fast enough at this volume.

          Check the refund call for the same pattern, especially if it happens while the lesson row is locked. Setting Hikari's `leakDetectionThreshold` to ten seconds will log a stack trace for anything that keeps a connection too long, which is the easiest way to find the rest.
      - id: c3m35
        speaker: user
        text: |-
          The refund call had it too. Both fixed. I should mention that I'm away from the 18th to the 25th of May, walking in the Pyrenees with no laptop, which seemed a safe distance from launch when I booked it in January. If the review goes through we go live on Tuesday the 5th. What should I leave with the gym so that they survive a week without me?
      - id: c3m36
        speaker: assistant
        text: |-
          One printed page, kept by the till, written for whoever is on the desk. Organise it by what they will see:

          - **"I didn't get my code."** Check the spelling of the address and the spam folder, then ask for a new one.
          - **"I paid but I'm not booked."** Look at the desk screen first, then the payment dashboard. Never ask them to pay again.
          - **"I need to cancel and it's too late."** Marit can override the rule.
          - **An instructor is ill.** Cancel the lesson from the staff screen. Refunds and messages go out automatically.
          - **Nothing loads for anyone.** Check the gym's wifi, then try on mobile data. If it is still down, use the paper diary and take payment at the desk.

          Have the server email the next day's roster to the desk each evening, so that they know who is coming even during an outage.

          For your part, release nothing in the five days before you leave, and make no server changes either. Reboot the server once on purpose to prove that everything comes back by itself, and check the free disk space and the most recent backup. If you know another freelancer you trust, pay them a small fee to receive the uptime alerts for that week, with their own login and a short page of notes.
      - id: c3m37
        speaker: user
        text: |-
          Rebooted it just now with my eyes shut and it all came back. I think that's everything. Could you give me a last checklist for resubmitting, short enough that I'll actually read it in this state?
      - id: c3m38
        speaker: assistant
        text: |-
          Before you upload:

          1. Account deletion works in the app and on the web page, and the page's address is in the form.
          2. The new reminder time is in, and alarms set by the old build are replaced on update.
          3. The version gate is in, with the minimum set low enough to let everyone through.
          4. The version code is raised and the commit is tagged.
          5. You have walked through the minified build, installed over the previous one.

          In the console:

          6. Screenshots, description, privacy notice and data safety answers agree with each other.
          7. The review notes explain how a reviewer can sign in, and mention what you changed since the rejection.
          8. Managed publishing is on, so that approval does not put the app live before the posters are up.

          On launch morning:

          9. Install from the store, book a lesson with a real card, cancel it, and watch the refund go through.
          10. Tap a link in a real email and confirm that it opens the app.
          11. Look at the reception tablet with your own eyes.

          Write the deletion feature after you have slept, if you possibly can. It is the one piece of code this week where a mistake in a `where` clause cannot be fixed by an update.
questions:
  - text: "How do I get a plugged-in handset to talk to the backend running on my laptop?"
    category: how-do-i
    evidence: [c1m8]
  - text: "How do I keep weekly classes from shifting by an hour when daylight saving starts?"
    category: how-do-i
    evidence: [c1m14]
  - text: "How do I stop the timetable losing its scroll position every time it reloads?"
    category: how-do-i
    evidence: [c1m18]
  - text: "How do I prevent two people from both getting the final place in a class?"
    category: how-do-i
    evidence: [c1m22]
  - text: "How do I add a required, indexed column in Room without the upgrade crashing?"
    category: how-do-i
    evidence: [c2m4]
  - text: "How do I fix users being logged out when several calls hit an expired token together?"
    category: how-do-i
    evidence: [c2m8]
  - text: "How do I make reminders still fire after the phone has been rebooted?"
    category: how-do-i
    evidence: [c2m20]
  - text: "How do I cure the launch crash that only happens in the minified build?"
    category: how-do-i
    evidence: [c3m4]
  - text: "How do I lay out a form so the keyboard doesn't cover the bottom of it?"
    category: how-do-i
    evidence: [c3m8]
  - text: "How do I get email links to go to the app rather than the browser for people who installed from Play?"
    category: how-do-i
    evidence: [c3m14]
  - text: "Why did we pass over Retrofit?"
    category: why-did-we
    evidence: [c1m4]
  - text: "Why did we decide against letting people reserve a lesson while offline?"
    category: why-did-we
    evidence: [c1m20]
  - text: "Why did we go with a typed-in code for login instead of passwords or magic links?"
    category: why-did-we
    evidence: [c1m27]
  - text: "Why don't we record children's birthdays or health details?"
    category: why-did-we
    evidence: [c1m32]
  - text: "Why did we move the backend away from the managed host?"
    category: why-did-we
    evidence: [c2m13]
  - text: "Why did we avoid exact alarms?"
    category: why-did-we
    evidence: [c2m18]
  - text: "Why did we drop dynamic colour from the theme?"
    category: why-did-we
    evidence: [c2m27]
  - text: "Why do we keep someone's old bookings after they close their account?"
    category: why-did-we
    evidence: [c3m10]
  - text: "What did we settle on for how late a customer can cancel and still get their money back?"
    category: settled
    evidence: [c3m11]
  - text: "What did we settle on for how long a spot stays reserved while someone pays?"
    category: settled
    evidence: [c2m25]
  - text: "What did we end up with as the oldest Android version we support?"
    category: settled
    evidence: [c2m6]
  - text: "What did we settle on for when the lesson reminder goes out?"
    category: settled
    evidence: [c3m17]
  - text: "What was the final group size for the beginners' class?"
    category: settled
    evidence: [c1m23]
  - text: "Where did we decide to host the backend in the end?"
    category: settled
    evidence: [c2m15]
  - text: "What did we settle on for how much time the next person on the waitlist has to claim a freed spot?"
    category: settled
    evidence: [c2m24]
  - text: "What did we settle on for phasing in app updates?"
    category: settled
    evidence: [c3m23]
  - text: "Which dependency injection library did we settle on?"
    category: settled
    evidence: [c1m5]
  - text: "What did we settle on for how far in advance customers can book?"
    category: settled
    evidence: [c1m11]
  - text: "Which phones did I say I test on?"
    category: about-me
    evidence: [c1m7, c2m19]
  - text: "How much am I charging the gym for the build, including add-ons?"
    category: about-me
    evidence: [c1m1, c2m25]
  - text: "What did I tell you about my career before I became self-employed?"
    category: about-me
    evidence: [c1m3]
  - text: "Which day of the week did I say I keep free?"
    category: about-me
    evidence: [c1m35]
  - text: "How did I hurt myself during the project?"
    category: about-me
    evidence: [c2m1]
  - text: "What did I say about my eyesight?"
    category: about-me
    evidence: [c1m19]
  - text: "How far over my time estimate had I gone by release week?"
    category: about-me
    evidence: [c3m29]
  - text: "When did I say I'd be on holiday, and where?"
    category: about-me
    evidence: [c3m35]
  - text: "Which parts of the system did you tell me to cover with automated tests first?"
    category: you-said
    evidence: [c1m30]
  - text: "What routine did you recommend for backing up the database?"
    category: you-said
    evidence: [c2m16]
  - text: "Which screens did you suggest showing on the Play page?"
    category: you-said
    evidence: [c3m18]
  - text: "What did you think I should charge for ongoing maintenance?"
    category: you-said
    evidence: [c3m30]
  - text: "Which crash reporting service did we pick for the app?"
    category: unanswered
    evidence: []
  - text: "How do I add a booked lesson to the customer's phone calendar?"
    category: unanswered
    evidence: []
  - text: "What did we settle on for the student discount?"
    category: unanswered
    evidence: []
  - text: "Which languages did we agree to translate the app into?"
    category: unanswered
    evidence: []
  - text: "Why did we choose Exposed over jOOQ on the server?"
    category: unanswered
    evidence: []
  - text: "How do I upload release bundles to the store automatically from CI?"
    category: unanswered
    evidence: []
  - text: "How many minutes did we decide the emailed sign-in code stays valid?"
    category: unanswered
    evidence: []
  - text: "How big a deposit did I say Marit paid me up front?"
    category: unanswered
    evidence: []
