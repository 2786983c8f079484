// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

interface IPermit2 {
    struct TokenPermissions { address token; uint256 amount; }
    struct PermitTransferFrom { TokenPermissions permitted; uint256 nonce; uint256 deadline; }
    struct SignatureTransferDetails { address to; uint256 requestedAmount; }

    function permitTransferFrom(
        PermitTransferFrom calldata permit,
        SignatureTransferDetails calldata details,
        address owner,
        bytes calldata signature
    ) external;
}

/// @notice Milestone escrow in USDC, with an arbiter agreed per job.
contract WorkEscrow {
    using SafeToken for IERC20;

    struct Job { address client; address worker; address arbiter; bool disputed; uint256 balance; }

    IERC20 public immutable usdc;
    IPermit2 public immutable permit2;
    uint256 public jobCount;
    mapping(uint256 => Job) public jobs;
    mapping(address => uint256) public claimable;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 usdc_, IPermit2 permit2_) {
        usdc = usdc_;
        permit2 = permit2_;
    }

    function open(address worker, address arbiter) external returns (uint256 id) {
        require(worker != address(0) && arbiter != address(0), "parties");
        id = ++jobCount;
        jobs[id] = Job(msg.sender, worker, arbiter, false, 0);
    }

    function fund(uint256 id, uint256 amount) external nonReentrant {
        _ownJob(id).balance += amount;
        usdc.pull(msg.sender, amount);
    }

    function fundWithPermit(uint256 id, IPermit2.PermitTransferFrom calldata permit, bytes calldata signature)
        external nonReentrant
    {
        uint256 amount = permit.permitted.amount;
        _ownJob(id).balance += amount;
        permit2.permitTransferFrom(permit, IPermit2.SignatureTransferDetails(address(this), amount), msg.sender, signature);
    }

    function release(uint256 id, uint256 amount) external nonReentrant {
        Job storage j = _ownJob(id);
        j.balance -= amount;
        claimable[j.worker] += amount;
    }

    function giveBack(uint256 id, uint256 amount) external nonReentrant {
        Job storage j = jobs[id];
        require(msg.sender == j.worker, "not worker");
        j.balance -= amount;
        claimable[j.client] += amount;
    }

    function dispute(uint256 id) external nonReentrant {
        Job storage j = jobs[id];
        require(msg.sender == j.client || msg.sender == j.worker, "not a party");
        j.disputed = true;
    }

    function rule(uint256 id, uint256 workerBps) external nonReentrant {
        Job storage j = jobs[id];
        require(msg.sender == j.arbiter && j.disputed && workerBps <= 10_000, "cannot rule");
        uint256 award = j.balance * workerBps / 10_000;
        claimable[j.worker] += award;
        claimable[j.client] += j.balance - award;
        j.balance = 0;
        j.disputed = false;
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = claimable[msg.sender];
        claimable[msg.sender] = 0;
        usdc.push(to, amount);
    }

    function _ownJob(uint256 id) private view returns (Job storage j) {
        j = jobs[id];
        require(msg.sender == j.client, "not client");
    }
}
