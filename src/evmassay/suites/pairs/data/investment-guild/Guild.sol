// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract Guild is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Proposal {
        IERC20 token;
        address payee;
        uint256 amount;
        uint256 endsAt;
        uint256 supply;
        uint256 yes;
        bool executed;
    }

    uint256 public constant VOTING = 5 days;
    uint256 public constant GRACE = 3 days;
    uint256 public constant EXECUTION = 4 days;

    uint256 public totalShares;
    mapping(address => uint256) public shares;
    mapping(address => uint256) public lockedUntil;
    mapping(uint256 => mapping(address => bool)) public voted;
    Proposal[] public proposals;

    event Quit(address indexed member, uint256 shares);

    constructor(address[] memory members, uint256[] memory amounts) {
        require(members.length == amounts.length, "length");
        for (uint256 i; i < members.length; ++i) {
            shares[members[i]] += amounts[i];
            totalShares += amounts[i];
        }
    }

    function propose(IERC20 token, address payee, uint256 amount) external returns (uint256 id) {
        require(shares[msg.sender] > 0, "not member");
        id = proposals.length;
        proposals.push(Proposal(token, payee, amount, block.timestamp + VOTING, totalShares, 0, false));
    }

    function support(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.endsAt && !voted[id][msg.sender], "cannot vote");
        voted[id][msg.sender] = true;
        p.yes += shares[msg.sender];
        uint256 until = p.endsAt + GRACE + EXECUTION;
        if (until > lockedUntil[msg.sender]) lockedUntil[msg.sender] = until;
    }

    function execute(uint256 id) external nonReentrant {
        Proposal storage p = proposals[id];
        uint256 opensAt = p.endsAt + GRACE;
        require(block.timestamp >= opensAt && block.timestamp < opensAt + EXECUTION, "window");
        require(!p.executed && p.yes * 2 > p.supply, "not passed");
        p.executed = true;
        p.token.safeTransfer(p.payee, p.amount);
    }

    /// @notice Burns shares for a proportional part of each chosen treasury token.
    function ragequit(uint256 amount, IERC20[] calldata tokens) external nonReentrant {
        require(block.timestamp >= lockedUntil[msg.sender], "vote pending");
        require(amount > 0, "zero");
        uint256 supply = totalShares;
        shares[msg.sender] -= amount;
        totalShares = supply - amount;
        for (uint256 i; i < tokens.length; ++i) {
            uint256 part = (tokens[i].balanceOf(address(this)) * amount) / supply;
            if (part > 0) tokens[i].safeTransfer(msg.sender, part);
        }
        emit Quit(msg.sender, amount);
    }
}
