from outside_tools import firefox
from web_app import PATIENCE


def test_a_first_answer_in_firefox(address, tmp_path):
    with firefox(tmp_path) as browser:
        browser.timeout.implicit = PATIENCE / 1000
        browser.navigate(address)
        question = browser.find_element("css selector", "textarea")
        question.clear()
        question.send_keys("3d6 + 100")
        answer = browser.find_element(
            "xpath", "//*[@aria-label='Answer'][@data-stale='false'][contains(., 'of 3d6 + 100')]"
        )
        assert "110.5" in answer.text
