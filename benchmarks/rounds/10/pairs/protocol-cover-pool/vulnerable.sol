// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract ProtocolCoverPool {
    using SafeTransfer for IERC20;

    struct Policy {
        address holder;
        uint256 product;
        uint256 amount;
        uint256 start;
        uint256 end;
    }

    struct Incident {
        uint256 product;
        uint256 occurredAt;
        uint256 payoutBps;
    }
    IERC20 public immutable usdc;
    uint256 public capital;
    uint256 public reserved;
    uint256 public constant GRACE = 30 days;
    mapping(uint256 => uint256) public annualBps;
    Policy[] public policies;
    Incident[] public incidents;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(IERC20 u) {
        usdc = u;
    }

    function setRate(uint256 product, uint256 bps) external onlyOwner {
        annualBps[product] = bps;
    }

    function addCapital(uint256 amount) external onlyOwner {
        usdc.safeTransferFrom(msg.sender, address(this), amount);
        capital += amount;
    }

    function removeCapital(uint256 amount) external onlyOwner {
        require(capital - reserved >= amount, "reserved");
        capital -= amount;
        usdc.safeTransfer(msg.sender, amount);
    }

    function confirm(uint256 product, uint256 occurredAt, uint256 payoutBps) external onlyOwner {
        require(occurredAt <= block.timestamp && payoutBps <= 10000, "bad incident");
        incidents.push(Incident(product, occurredAt, payoutBps));
    }

    function buy(uint256 product, uint256 amount, uint256 duration) external returns (uint256) {
        require(annualBps[product] > 0 && duration >= 30 days && duration <= 365 days, "bad terms");
        require(reserved + amount <= capital, "capacity");
        uint256 premium = (amount * annualBps[product] * duration) / (10000 * 365 days) + 1;
        reserved += amount;
        capital += premium;
        usdc.safeTransferFrom(msg.sender, address(this), premium);
        policies.push(
            Policy(msg.sender, product, amount, block.timestamp + 1 days, block.timestamp + duration)
        );
        return policies.length - 1;
    }

    function claim(uint256 policyId, uint256 incidentId) external {
        Policy memory p = policies[policyId];
        Incident memory n = incidents[incidentId];
        require(p.holder == msg.sender && p.product == n.product, "not covered");
        require(n.occurredAt <= p.end, "outside term");
        delete policies[policyId];
        uint256 payout = (p.amount * n.payoutBps) / 10000;
        reserved -= p.amount;
        capital -= payout;
        usdc.safeTransfer(msg.sender, payout);
    }

    function expire(uint256 policyId) external {
        require(block.timestamp > policies[policyId].end + GRACE, "active");
        reserved -= policies[policyId].amount;
        delete policies[policyId];
    }
}
