// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

/**
 * Pre-orders for one production run. Backers can cancel for a full refund, or pass units to a friend,
 * until the maker starts production.
 */
contract Preorders is ReentrancyGuard {
    enum Phase {
        Open,
        InProduction
    }

    uint256 public constant MINIMUM_RUN = 200;
    uint256 public constant NOTICE_PERIOD = 10 days;

    address public immutable maker;
    uint256 public immutable unitPrice;

    Phase public phase;
    uint256 public productionDate;
    uint256 public unitsOrdered;
    mapping(address => uint256) public unitsOf;

    event Ordered(address indexed backer, uint256 units);
    event Cancelled(address indexed backer, uint256 units);
    event Gifted(address indexed backer, address indexed friend, uint256 units);
    event ProductionScheduled(uint256 date);
    event ProductionStarted(uint256 units);

    modifier whileOpen() {
        require(phase == Phase.Open, "Preorders: closed");
        _;
    }

    modifier onlyMaker() {
        require(msg.sender == maker, "Preorders: not the maker");
        _;
    }

    constructor(uint256 price) {
        require(price != 0, "Preorders: no price");
        maker = msg.sender;
        unitPrice = price;
    }

    function order(uint256 units) external payable whileOpen nonReentrant {
        require(units != 0 && msg.value == units * unitPrice, "Preorders: wrong payment");
        unitsOf[msg.sender] += units;
        unitsOrdered += units;
        emit Ordered(msg.sender, units);
    }

    function cancel(uint256 units) external whileOpen nonReentrant {
        uint256 kept = unitsOf[msg.sender] - units;
        unitsOrdered -= units;
        _pay(msg.sender, units * unitPrice);
        unitsOf[msg.sender] = kept;
        emit Cancelled(msg.sender, units);
    }

    function gift(address friend, uint256 units) external whileOpen {
        require(friend != address(0), "Preorders: no recipient");
        unitsOf[msg.sender] -= units;
        unitsOf[friend] += units;
        emit Gifted(msg.sender, friend, units);
    }

    /** Gives backers a last period in which to change their minds. */
    function scheduleProduction() external onlyMaker whileOpen {
        productionDate = block.timestamp + NOTICE_PERIOD;
        emit ProductionScheduled(productionDate);
    }

    function startProduction() external onlyMaker whileOpen nonReentrant {
        require(productionDate != 0 && block.timestamp >= productionDate, "Preorders: notice is running");
        require(unitsOrdered >= MINIMUM_RUN, "Preorders: too few orders");
        phase = Phase.InProduction;
        _pay(maker, address(this).balance);
        emit ProductionStarted(unitsOrdered);
    }

    function _pay(address to, uint256 amount) private {
        (bool done,) = to.call{value: amount}("");
        require(done, "Preorders: payment refused");
    }
}
