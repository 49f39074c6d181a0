"""The vendors' streaming protocols, each answering with one shell call or one line of text.

Every reply is billed at 100 fresh input tokens, 7 cached ones and 20 of output.
"""

import json

SHELL_CALLS = (
    *('"tool_use"', '"function_call"', '"tool_calls"', '"functionCall"'),
    '"custom_tool_call"',
)


def calls_so_far(request):
    conversation = request.get("messages") or request.get("input") or request.get("contents")
    return sum(json.dumps(conversation).count(mark) for mark in SHELL_CALLS)


def named(events):
    return "".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events)


def anthropic(request, reply, number):
    if "bash" in reply:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": "Bash", "input": {}}
        block["name"], given = reply.get("instead") or ("Bash", {"command": reply["bash"]})
        delta = {"type": "input_json_delta", "partial_json": json.dumps(given)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply["text"]}
    stop = reply.get("stop", "tool_use" if "bash" in reply else "end_turn")
    usage = {"input_tokens": 100, "output_tokens": 1, "cache_read_input_tokens": 7}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "content": []}
    message |= {"model": request["model"], "usage": usage}
    ending = {"delta": {"stop_reason": stop}, "usage": {"output_tokens": 20}}
    return named(
        [
            {"type": "message_start", "message": message},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", **ending},
            {"type": "message_stop"},
        ]
    )


def responses(request, reply, number):
    created = {"type": "response.created", "response": {"id": f"resp_{number}"}}
    if "failure" in reply:
        return named([created, {"type": "response.failed", "response": reply["failure"]}])
    if "through_host" in reply:  # as codex's newer models call their tools
        item = {"type": "custom_tool_call", "call_id": f"call_{number}", "name": "exec"}
        item["input"] = (
            f"text(await tools.exec_command({json.dumps({'cmd': reply['through_host']})}))"
        )
    elif "bash" in reply:
        item = {"type": "function_call", "call_id": f"call_{number}", "name": "exec_command"}
        item["arguments"] = json.dumps({"cmd": reply["bash"], "yield_time_ms": 30_000})
    else:
        content = [{"type": "output_text", "text": reply["text"]}]
        item = {"type": "message", "role": "assistant", "id": f"msg_{number}", "content": content}
    usage = {"input_tokens": 107, "input_tokens_details": {"cached_tokens": 7}}
    usage |= {"output_tokens": 20, "output_tokens_details": {"reasoning_tokens": 5}}
    done = {"id": f"resp_{number}", "usage": usage | {"total_tokens": 127}}
    return named(
        [
            created,
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": done},
        ]
    )


def chat(request, reply, number):
    if "bash" in reply:
        tools = [tool["function"]["name"] for tool in request["tools"]]
        shell = next(name for name in tools if name == "bash" or name.startswith("run_terminal"))
        arguments = json.dumps({"command": reply["bash"], "description": "Run it"})
        call = {"index": 0, "id": f"call_{number}", "type": "function"}
        delta = {"tool_calls": [call | {"function": {"name": shell, "arguments": arguments}}]}
    else:
        delta = {"content": reply["text"]}
    stop = reply.get("stop", "tool_calls" if "bash" in reply else "stop")
    usage = {"prompt_tokens": 107, "prompt_tokens_details": {"cached_tokens": 7}}
    usage |= {"completion_tokens": 20, "completion_tokens_details": {"reasoning_tokens": 5}}
    usage["total_tokens"] = 127
    head = {"id": f"chat_{number}", "object": "chat.completion.chunk", "created": 0}
    head["model"] = request["model"]
    chunks = [
        head | {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]},
        head | {"choices": [{"index": 0, "delta": {}, "finish_reason": stop}], "usage": usage},
    ]
    return "".join(f"data: {line}\n\n" for line in (*map(json.dumps, chunks), "[DONE]"))


def gemini(request, reply, number):
    return f"data: {gemini_body(reply, 'run_shell_command')}\n\n"


def gemini_body(reply, tool):
    if "bash" in reply:
        part = {"functionCall": {"name": tool, "args": {"command": reply["bash"]}}}
    else:
        part = {"text": reply["text"]}
    usage = {"promptTokenCount": 107, "cachedContentTokenCount": 7, "totalTokenCount": 127}
    usage |= {"candidatesTokenCount": 15, "thoughtsTokenCount": 5}
    candidate = {"content": {"role": "model", "parts": [part]}}
    candidate["finishReason"] = reply.get("stop", "STOP")
    return json.dumps({"candidates": [candidate], "usageMetadata": usage})


ENCODERS = {
    "/messages": anthropic,
    "/responses": responses,
    "/chat/completions": chat,
    ":streamGenerateContent": gemini,
}
