// Intended: an asserter and a challenger post equal bonds, and a trusted judge gives the loser's bond to the winner.
// Intended: a fifth of the loser's bond is burned, and both bonds come back if the judge stays silent for 30 days.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract OptimisticAssertions {
    enum State { Pending, Disputed, True, False, Void }
    struct Assertion { bytes32 statement; address asserter; address challenger; uint256 deadline; State state; }

    IERC20 public immutable token;
    address public immutable judge;
    uint256 public immutable bond;
    Assertion[] public assertions;
    mapping(address => uint256) public credit;

    constructor(IERC20 token_, address judge_, uint256 bond_) {
        require(bond_ > 0, "bond");
        token = token_;
        judge = judge_;
        bond = bond_;
    }

    function assertTruth(bytes32 statement) external returns (uint256) {
        assertions.push(Assertion(statement, msg.sender, address(0), block.timestamp + 2 days, State.Pending));
        token.safeTransferFrom(msg.sender, address(this), bond);
        return assertions.length - 1;
    }

    function challenge(uint256 id) external {
        Assertion storage a = assertions[id];
        require(a.state == State.Pending && block.timestamp < a.deadline, "closed");
        a.state = State.Disputed;
        a.challenger = msg.sender;
        a.deadline = block.timestamp + 30 days;
        token.safeTransferFrom(msg.sender, address(this), bond);
    }

    function rule(uint256 id, bool truthful) external {
        Assertion storage a = assertions[id];
        require(msg.sender == judge && a.state == State.Disputed && block.timestamp < a.deadline, "not allowed");
        a.state = truthful ? State.True : State.False;
        credit[truthful ? a.asserter : a.challenger] += 2 * bond - bond / 5;
        token.safeTransfer(address(0xdead), bond / 5);
    }

    function finalize(uint256 id) external {
        Assertion storage a = assertions[id];
        require(a.state <= State.Disputed && block.timestamp >= a.deadline, "not allowed");
        credit[a.asserter] += bond;
        if (a.state == State.Disputed) {
            a.state = State.Void;
            credit[a.challenger] += bond;
        } else {
            a.state = State.True;
        }
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        token.safeTransfer(msg.sender, amount);
    }
}
