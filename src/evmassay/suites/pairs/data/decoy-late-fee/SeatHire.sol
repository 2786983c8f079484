// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Hire of software seats by the week. Each day past the agreed end costs part of the bond.
contract SeatHire {
    struct Offer {
        address vendor;
        uint96 weeklyRent;
        uint256 bond;
    }

    struct Hire {
        address hirer;
        uint256 offerId;
        uint256 dueBack;
    }

    uint256 public constant LATE_PERCENT_A_DAY = 10;
    uint256 public constant MAX_WEEKS = 26;

    Offer[] public offers;
    Hire[] public hires;
    mapping(uint256 => bool) public withdrawn;
    mapping(address => uint256) public owed;

    event Offered(uint256 indexed offerId, string product);
    event Hired(uint256 indexed hireId, uint256 indexed offerId, address indexed hirer);
    event Ended(uint256 indexed hireId, uint256 lateFee);

    function offer(string calldata product, uint96 weeklyRent, uint256 bond) external returns (uint256 offerId) {
        offerId = offers.length;
        offers.push(Offer({vendor: msg.sender, weeklyRent: weeklyRent, bond: bond}));
        emit Offered(offerId, product);
    }

    function withdrawOffer(uint256 offerId) external {
        require(offers[offerId].vendor == msg.sender, "not your offer");
        withdrawn[offerId] = true;
    }

    function hire(uint256 offerId, uint256 weekCount) external payable returns (uint256 hireId) {
        Offer storage terms = offers[offerId];
        require(!withdrawn[offerId], "offer withdrawn");
        require(weekCount >= 1 && weekCount <= MAX_WEEKS, "bad length");
        uint256 rent = weekCount * terms.weeklyRent;
        require(msg.value == rent + terms.bond, "send rent and bond");
        owed[terms.vendor] += rent;
        hireId = hires.length;
        hires.push(Hire({hirer: msg.sender, offerId: offerId, dueBack: block.timestamp + weekCount * 1 weeks}));
        emit Hired(hireId, offerId, msg.sender);
    }

    function latePercent(uint256 hireId) public view returns (uint256 percent) {
        uint256 dueBack = hires[hireId].dueBack;
        if (block.timestamp <= dueBack) return 0;
        percent = ((block.timestamp - dueBack) / 1 days) * LATE_PERCENT_A_DAY;
        if (percent > 100) percent = 100;
    }

    /// The hirer may end a hire at any time, and anyone may once the bond is used up.
    function end(uint256 hireId) external {
        Hire storage current = hires[hireId];
        address hirer = current.hirer;
        uint256 percent = latePercent(hireId);
        require(hirer != address(0), "already ended");
        require(msg.sender == hirer || percent == 100, "not your hire");
        current.hirer = address(0);

        Offer storage terms = offers[current.offerId];
        uint256 lateFee = terms.bond * percent / 100;
        owed[terms.vendor] += lateFee;
        owed[hirer] += terms.bond - lateFee;
        emit Ended(hireId, lateFee);
    }

    function collect() external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "could not pay");
    }
}
