// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract BoxOffice {
    struct Show { address organiser; uint256 price; uint256 capacity; uint256 sold; uint256 startsAt; bool paidOut; }
    struct Ticket { address holder; uint256 showId; }

    Show[] public shows;
    Ticket[] public tickets;

    event TicketMoved(uint256 indexed ticketId, address indexed from, address indexed to);

    function announce(uint256 price, uint256 capacity, uint256 startsAt) external returns (uint256) {
        require(price > 0 && capacity > 0, "input");
        require(startsAt > block.timestamp + 7 days, "too soon");
        shows.push(Show(msg.sender, price, capacity, 0, startsAt, false));
        return shows.length - 1;
    }

    function buy(uint256 showId, address holder) external payable returns (uint256 ticketId) {
        Show storage s = shows[showId];
        require(block.timestamp < s.startsAt && s.sold < s.capacity, "unavailable");
        require(msg.value == s.price, "price");
        require(holder != address(0), "holder");
        s.sold += 1;
        ticketId = tickets.length;
        tickets.push(Ticket(holder, showId));
        emit TicketMoved(ticketId, address(0), holder);
    }

    function give(uint256 ticketId, address to) external {
        require(tickets[ticketId].holder == msg.sender, "not holder");
        require(to != address(0), "recipient");
        tickets[ticketId].holder = to;
        emit TicketMoved(ticketId, msg.sender, to);
    }

    function refund(uint256 ticketId) external {
        Ticket storage t = tickets[ticketId];
        Show storage s = shows[t.showId];
        require(t.holder == msg.sender, "not holder");
        require(block.timestamp + 2 days < s.startsAt, "refunds closed");
        t.holder = address(0);
        s.sold -= 1;
        emit TicketMoved(ticketId, msg.sender, address(0));
        _send(msg.sender, s.price);
    }

    function payOut(uint256 showId, address to) external {
        Show storage s = shows[showId];
        require(s.organiser == msg.sender, "not organiser");
        require(block.timestamp > s.startsAt + 1 days && !s.paidOut, "not due");
        s.paidOut = true;
        _send(to, s.sold * s.price);
    }

    function multicall(bytes[] calldata calls) external payable returns (bytes[] memory results) {
        results = new bytes[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            (bool ok, bytes memory result) = address(this).delegatecall(calls[i]);
            require(ok, "call failed");
            results[i] = result;
        }
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
