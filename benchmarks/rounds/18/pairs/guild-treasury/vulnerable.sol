// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

contract Guild {
    using SafeERC20 for IERC20;

    struct Proposal {
        address beneficiary;
        uint96 newShares;
        IERC20 asset;
        uint256 payment;
        uint256 votingEnds;
        uint256 supplyAtStart;
        uint256 yes;
        bool executed;
    }

    uint256 public constant VOTING_PERIOD = 5 days;
    uint256 public constant GRACE_PERIOD = 3 days;
    uint256 public constant EXECUTION_WINDOW = 7 days;

    uint256 public totalShares;
    Proposal[] public proposals;
    mapping(address => uint256) public shares;
    mapping(address => uint256) public lastGrantAt;
    mapping(address => uint256) public lockedUntil;
    mapping(uint256 => mapping(address => bool)) public voted;

    event Proposed(uint256 indexed id, address indexed sponsor);
    event Executed(uint256 indexed id);
    event Ragequit(address indexed member, uint256 shares);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(address[] memory founders, uint96 sharesEach) {
        for (uint256 i; i < founders.length; ++i) {
            shares[founders[i]] += sharesEach;
            totalShares += sharesEach;
        }
    }

    function propose(address beneficiary, uint96 newShares, IERC20 asset, uint256 payment) external returns (uint256 id) {
        require(shares[msg.sender] > 0, "not member");
        require(beneficiary != address(0), "zero address");
        id = proposals.length;
        proposals.push(
            Proposal(beneficiary, newShares, asset, payment, block.timestamp + VOTING_PERIOD, totalShares, 0, false)
        );
        emit Proposed(id, msg.sender);
    }

    function support(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.votingEnds, "voting over");
        require(!voted[id][msg.sender], "already voted");
        require(lastGrantAt[msg.sender] < p.votingEnds - VOTING_PERIOD, "shares too recent");
        voted[id][msg.sender] = true;
        p.yes += shares[msg.sender];
        uint256 until = p.votingEnds + GRACE_PERIOD + EXECUTION_WINDOW;
        if (until > lockedUntil[msg.sender]) lockedUntil[msg.sender] = until;
    }

    function execute(uint256 id) external nonReentrant {
        Proposal storage p = proposals[id];
        uint256 opensAt = p.votingEnds + GRACE_PERIOD;
        require(block.timestamp >= opensAt && block.timestamp < opensAt + EXECUTION_WINDOW, "outside window");
        require(!p.executed && p.yes * 2 > p.supplyAtStart, "not executable");
        p.executed = true;
        if (p.newShares > 0) {
            shares[p.beneficiary] += p.newShares;
            totalShares += p.newShares;
            lastGrantAt[p.beneficiary] = block.timestamp;
        }
        if (p.payment > 0) p.asset.safeTransfer(p.beneficiary, p.payment);
        emit Executed(id);
    }

    function ragequit(uint256 amount, IERC20[] calldata assets) external nonReentrant {
        require(amount > 0, "zero shares");
        require(block.timestamp >= lockedUntil[msg.sender], "vote pending");
        uint256 supply = totalShares;
        shares[msg.sender] -= amount;
        totalShares = supply - amount;
        for (uint256 i; i < assets.length; ++i) {
            if (i > 0) require(address(assets[i]) >= address(assets[i - 1]), "unsorted");
            uint256 portion = assets[i].balanceOf(address(this)) * amount / supply;
            if (portion > 0) assets[i].safeTransfer(msg.sender, portion);
        }
        emit Ragequit(msg.sender, amount);
    }
}
