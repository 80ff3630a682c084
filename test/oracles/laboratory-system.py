"""A laboratory system on loopback, made of Debian's python3-hl7, which places orders and files their results.

It may be killed at any moment: all that it knows is in its journal, one JSON value a line, written before it answers.
How it misbehaves towards each try of each result follows from the seed.
"""

import asyncio
import json
import random
import sys
from collections import Counter

import hl7
from hl7.mllp import open_hl7_connection, start_hl7_server

HOST = "127.0.0.1"
plan = json.loads(open(sys.argv[1], encoding="utf-8").read())
journal = open(plan["journal"], "a+", encoding="utf-8", buffering=1)
journal.seek(0)
past = [json.loads(line) for line in journal]

placed = {entry["number"] for entry in past if entry["event"] == "placed"}
tries = Counter((entry["number"], entry["status"]) for entry in past if entry["event"] == "heard")
# Whether the result is filed, for each way of answering.
MISBEHAVIOURS = {"busy": False, "refused": False, "hung-up": False, "other-id": False, "lost": True, "late": True}


def note(**entry):
    journal.write(json.dumps(entry) + "\n")


def order_message(place, order):
    number, tube = order["number"], order["tube"]
    kind, version = [("ORM^O01", "2.3"), ("OML^O21^OML_O21", "2.5.1"), ("OML^O33^OML_O33", "2.5.1")][place % 3]
    request = [f"ORC|NW|{number}^LIS", f"OBR|1|{number}^LIS|{tube if version == '2.3' else ''}|{plan['code']}^Screen^99LIS"]
    specimen = [f"SPM|1|{tube}||SAL"]
    return hl7.parse(
        "\r".join(
            [
                f"MSH|^~\\&|LIS|WARD|Amide||20270105080000||{kind}|ORDER{place}|P|{version}||||||UNICODE UTF-8",
                f"PID|1||{order['patient']}^^^HOSP^MR||{order['family']}^{order['given']}||19700309|F",
                *[request, request + specimen, specimen + request][place % 3],
            ]
        )
    )


async def place_orders():
    writer = None
    for place, order in enumerate(plan["orders"]):
        ignores_answer = random.Random(f"{plan['seed']} {place}").random() < 0.05
        while order["number"] not in placed:
            try:
                if writer is None:
                    reader, writer = await open_hl7_connection(HOST, plan["orderPort"], encoding="utf-8")
                writer.writemessage(order_message(place, order))
                answer = await asyncio.wait_for(reader.readmessage(), 10)
            except (OSError, EOFError, asyncio.TimeoutError):
                writer = None
                await asyncio.sleep(0.1)
                continue
            if ignores_answer:
                ignores_answer = False
                continue
            assert (answer["MSA.F1"], answer["MSA.F2"]) == ("AA", f"ORDER{place}"), str(answer)
            note(event="placed", number=order["number"])
            placed.add(order["number"])
            await asyncio.sleep(plan["secondsBetweenOrders"])


async def take_results(reader, writer):
    try:
        while True:
            await take_result(await reader.readmessage(), writer)
    except (OSError, EOFError):
        writer.close()


async def take_result(message, writer):
    number, status = message["ORC.F2.R1.C1"], message["OBX.F11"]
    chance = random.Random(f"{plan['seed']} {number} {status} {tries[number, status]}")
    tries[number, status] += 1
    conduct = chance.choice(list(MISBEHAVIOURS)) if chance.random() < plan["misbehaviour"] else "accepted"
    note(
        event="heard",
        conduct=conduct,
        isFiled=MISBEHAVIOURS.get(conduct, True),
        controlId=message["MSH.F10"],
        number=number,
        status=status,
        placer=str(message.segment("OBR")(2)),
        code=message["OBR.F4.R1.C1"],
        patient=str(message.segment("PID")(3)),
        family=message["PID.F5.R1.C1"],
        given=message["PID.F5.R1.C2"],
        tube=message["SPM.F2"],
        answer=message["OBX.F5.R1.C2"],
        text=str(message),
    )
    if conduct == "hung-up":
        raise EOFError
    if conduct == "lost":
        return
    if conduct == "late":
        await asyncio.sleep(1.5 * plan["answerSeconds"])
    answer = message.create_ack({"busy": "AR", "refused": "AE"}.get(conduct) or chance.choice(["AA", "CA"]))
    if conduct == "other-id":
        answer["MSA.F2"] = "AN-EARLIER-ONE"
    writer.writemessage(answer)
    await writer.drain()


async def main():
    server = await start_hl7_server(take_results, HOST, plan["resultPort"], encoding="utf-8")
    await asyncio.gather(place_orders(), server.serve_forever())


asyncio.run(main())
