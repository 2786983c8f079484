// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IStakingModule {
    function delegate() external payable;
    /// @dev Sends principal back through receivePrincipal. Slashing is covered by operator bonds.
    function undelegate(uint256 amount) external;
}

/// @title Liquid staking token with a first-in first-out exit queue
contract StakedEther is ReentrancyGuard {
    struct Request {
        address owner;
        uint256 assets;
        uint256 readyAt;
    }

    string public constant name = "Harbor Staked Ether";
    string public constant symbol = "hETH";
    uint8 public constant decimals = 18;
    uint256 public constant EXIT_DELAY = 3 days;
    uint256 public constant REWARD_PERIOD = 7 days;

    IStakingModule public immutable module;
    address public immutable operator;

    uint256 public totalSupply;
    uint256 public buffered;
    uint256 public delegated;
    uint256 public queuedAssets;
    uint256 public nextToFinalize;
    uint256 public vestingRewards;
    uint256 public vestingEnd;
    Request[] public requests;
    mapping(address => uint256) public claimable;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(IStakingModule module_, address operator_) {
        module = module_;
        operator = operator_;
    }

    function unvested() public view returns (uint256) {
        return block.timestamp >= vestingEnd ? 0 : vestingRewards * (vestingEnd - block.timestamp) / REWARD_PERIOD;
    }

    function totalPooled() public view returns (uint256) {
        return buffered + delegated - unvested();
    }

    function stake(uint256 minShares) external payable nonReentrant returns (uint256 shares) {
        shares = msg.value * (totalSupply + 1e6) / (totalPooled() + 1e6);
        require(shares > 0 && shares >= minShares, "slippage");
        buffered += msg.value;
        totalSupply += shares;
        balanceOf[msg.sender] += shares;
        emit Transfer(address(0), msg.sender, shares);
    }

    function requestWithdrawal(uint256 shares) external nonReentrant returns (uint256 id) {
        uint256 assets = shares * (totalPooled() + 1e6) / (totalSupply + 1e6);
        require(assets >= 0.01 ether || (assets > 0 && shares == balanceOf[msg.sender]), "too small");
        balanceOf[msg.sender] -= shares;
        totalSupply -= shares;
        queuedAssets += assets;
        id = requests.length;
        requests.push(Request(msg.sender, assets, block.timestamp + EXIT_DELAY));
        emit Transfer(msg.sender, address(0), shares);
    }

    function finalize(uint256 count) external nonReentrant {
        for (; count > 0 && nextToFinalize < requests.length; --count) {
            Request storage r = requests[nextToFinalize];
            if (r.readyAt > block.timestamp || r.assets > buffered) break;
            buffered -= r.assets;
            queuedAssets -= r.assets;
            claimable[r.owner] += r.assets;
            ++nextToFinalize;
        }
    }

    function claim(address to) external nonReentrant {
        uint256 amount = claimable[msg.sender];
        claimable[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    function delegate(uint256 amount) external nonReentrant {
        require(msg.sender == operator, "not operator");
        require(amount + queuedAssets <= buffered, "needed for exits");
        buffered -= amount;
        delegated += amount;
        module.delegate{value: amount}();
    }

    function undelegate(uint256 amount) external nonReentrant {
        require(msg.sender == operator, "not operator");
        module.undelegate(amount);
    }

    function receivePrincipal() external payable {
        require(msg.sender == address(module), "not module");
        delegated -= msg.value;
        buffered += msg.value;
    }

    function receiveRewards() external payable {
        require(msg.sender == address(module), "not module");
        vestingRewards = unvested() + msg.value;
        vestingEnd = block.timestamp + REWARD_PERIOD;
        buffered += msg.value;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        return _move(from, to, amount);
    }

    function _move(address from, address to, uint256 amount) private returns (bool) {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
        return true;
    }
}
