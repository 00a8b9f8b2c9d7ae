from tests.browser.process import needs_browser

pytestmark = needs_browser


async def test_the_demo_shows_an_edit_that_no_click_asked_for(world, phone):
    with world.env._bot_scope():
        message = await world.env.bot.get_channel(world.server.channel.id).send("Ready")
    async with phone(world.server.channel) as page:
        await page.locator(".channel-message", has_text="Ready").wait_for()
        with world.env._bot_scope():
            await message.edit(content="Bob leads")
        await page.locator(".channel-message", has_text="Bob leads").wait_for()
