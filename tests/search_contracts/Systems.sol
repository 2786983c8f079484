// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
    function balanceOf(address owner) external view returns (uint256);
}

// Proxies

abstract contract Initializable {
    uint8 private version;

    modifier initializer() {
        require(version == 0, "initialised");
        version = 1;
        _;
    }

    function _disableInitializers() internal {
        version = 255;
    }
}

abstract contract Savings is Initializable {
    address public owner;
    IERC20 public token;
    mapping(address => uint256) public saved;

    function initialize(IERC20 token_) external initializer {
        owner = msg.sender;
        token = token_;
    }

    function deposit(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        saved[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        saved[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }
}

contract Disabled is Savings {
    constructor() {
        _disableInitializers();
    }
}

contract LockedByHand is Savings {
    constructor() initializer {}
}

contract Guarded is Savings {
    uint256 public unlocked = 1;
}

/// Anyone can initialise and then upgrade the implementation itself, which changes nothing for the proxy.
contract Upgradeable is Savings {
    address private immutable self = address(this);
    bytes32 public constant proxiableUUID = bytes32(uint256(keccak256("eip1967.proxy.implementation")) - 1);

    function upgradeTo(address next) external {
        require(address(this) != self, "only through a proxy");
        authorise();
        bytes32 slot = proxiableUUID;
        assembly { sstore(slot, next) }
    }

    function authorise() internal view virtual {
        require(msg.sender == owner, "not the owner");
    }
}

contract OpenUpgrade is Upgradeable {
    function authorise() internal view override {}
}

// Order

contract Registry is Initializable {
    uint256 public fee;

    constructor() {
        _disableInitializers();
    }

    function initialize() external initializer {
        fee = 7;
    }
}

contract Office {
    uint256 public immutable fee;

    constructor(Registry registry) {
        fee = registry.fee();
    }
}

contract Head {
    Tail public tail;

    constructor(Tail tail_) {
        tail = tail_;
    }
}

contract Tail is Initializable {
    Head public head;

    function initialize(Head head_) external initializer {
        head = head_;
    }
}

// Factories

contract Purse is Initializable {
    address public owner;
    mapping(address => uint256) public credit;

    function initialize(address owner_) external initializer {
        owner = owner_;
    }

    function deposit() external payable {
        credit[msg.sender] += msg.value;
    }

    function withdraw() external {
        (bool paid,) = msg.sender.call{value: credit[msg.sender]}(""); // pays first
        require(paid);
        credit[msg.sender] = 0;
    }
}

contract PurseFactory {
    address public immutable implementation;

    event Created(address indexed owner, address purse);

    constructor(address implementation_) {
        implementation = implementation_;
    }

    function create() external {
        bytes memory code = abi.encodePacked(
            hex"3d602d80600a3d3981f3363d3d373d3d3d363d73", implementation, hex"5af43d82803e903d91602b57fd5bf3"
        );
        address purse;
        assembly { purse := create(0, add(code, 32), mload(code)) }
        Purse(purse).initialize(msg.sender);
        emit Created(msg.sender, purse);
    }
}

contract Stall {
    uint256 public immutable rent = Market(msg.sender).rent();
}

contract Market {
    uint256 public rent = 9;

    function open() external returns (Stall) {
        return new Stall();
    }
}

contract Probe {}

contract Brittle {
    bool private broken;

    function addProbe() external returns (Probe) {
        broken = true;
        return new Probe();
    }

    function deposit() external payable {
        require(!broken);
    }
}

// Outside parts

interface IWrapped is IERC20 {
    function deposit() external payable;
    function withdraw(uint256 amount) external;
}

interface IYield is IERC20 {
    function asset() external view returns (address);
    function deposit(uint256 assets, address receiver) external returns (uint256);
    function redeem(uint256 shares, address receiver, address owner) external returns (uint256);
}

interface IItems {
    function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes calldata) external;
}

interface IPrices {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IOtherPrices is IPrices {
    function aggregator() external view returns (address);
}

interface IPairs {
    function createPair(address a, address b) external returns (address);
}

interface IPool is IERC20 {
    function getReserves() external view returns (uint112, uint112, uint32);
}

interface ISwaps {
    function WETH() external view returns (address);
    function factory() external view returns (IPairs);
    function swapExactETHForTokens(uint256 least, address[] calldata path, address to, uint256 deadline)
        external
        payable
        returns (uint256[] memory);
}

abstract contract Wrapping {
    address internal wrapper;

    constructor(address wrapper_) {
        wrapper = wrapper_;
    }

    function wrap() internal {
        IWrapped(wrapper).deposit{value: msg.value}();
    }
}

contract Wrapper is Wrapping {
    mapping(address => uint256) public credit;

    constructor(address a) Wrapping(a) {}

    function deposit() external payable {
        wrap();
        credit[msg.sender] += msg.value;
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] -= amount;
        IWrapped(wrapper).withdraw(amount);
        (bool paid,) = msg.sender.call{value: amount}("");
        require(paid);
    }

    receive() external payable {
        require(msg.sender == wrapper);
    }
}

contract Strategy {
    IYield private immutable vault;
    IERC20 private immutable token;
    mapping(address => uint256) public shares;

    constructor(IYield vault_, IERC20 token_) {
        require(vault_.asset() == address(token_));
        vault = vault_;
        token = token_;
        token.approve(address(vault), type(uint256).max);
    }

    function deposit(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        shares[msg.sender] += vault.deposit(amount, address(this));
    }

    function withdraw(uint256 amount) external {
        shares[msg.sender] -= amount;
        vault.redeem(amount, msg.sender, address(this));
    }
}

contract Locker {
    IItems private immutable items;
    mapping(uint256 => mapping(address => uint256)) public stored;

    constructor(IItems items_) {
        items = items_;
    }

    function deposit(uint256 id, uint256 amount) external {
        stored[id][msg.sender] += amount;
        items.safeTransferFrom(msg.sender, address(this), id, amount, "");
    }

    function withdraw(uint256 id, uint256 amount) external {
        stored[id][msg.sender] -= amount;
        items.safeTransferFrom(address(this), msg.sender, id, amount, "");
    }

    function onERC1155Received(address, address, uint256, uint256, bytes calldata) external pure returns (bytes4) {
        return this.onERC1155Received.selector;
    }
}

contract Reader {
    int256 public immutable price;

    constructor(IPrices source) {
        (, price,,,) = source.latestRoundData();
    }
}

contract FussyReader {
    IOtherPrices private immutable source;

    constructor(IOtherPrices source_) {
        source = source_;
    }

    function aggregator() external view returns (address) {
        return source.aggregator();
    }
}

contract PoolStaking {
    IPool private immutable pool;
    mapping(address => uint256) public staked;

    constructor(IPool pool_) {
        pool = pool_;
    }

    function deposit(uint256 amount) external {
        (uint112 reserve,,) = pool.getReserves();
        require(reserve > 0 && pool.transferFrom(msg.sender, address(this), amount));
        staked[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        staked[msg.sender] -= amount;
        require(pool.transfer(msg.sender, amount));
    }
}

abstract contract Buying {
    mapping(address => uint256) public bought;

    function buyThrough(ISwaps router, IERC20 token, uint256 least) internal {
        address[] memory path = new address[](2);
        (path[0], path[1]) = (router.WETH(), address(token));
        uint256 got = router.swapExactETHForTokens{value: msg.value}(least, path, address(this), block.timestamp)[1];
        bought[msg.sender] += got;
    }
}

contract Zap is Buying {
    ISwaps private immutable router;
    IERC20 private immutable token;

    constructor(ISwaps router_, IERC20 token_) {
        router = router_;
        token = token_;
    }

    function deposit(uint256 minOut) external payable {
        buyThrough(router, token, minOut);
    }

    function withdraw(uint256 amount) external {
        bought[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }
}

contract FixedZap is Buying {
    ISwaps private constant ROUTER = ISwaps(0x1111111111111111111111111111111111111111);
    address private constant COIN = 0x2222222222222222222222222222222222222222;
    address payable private constant tokenFund = payable(0x3333333333333333333333333333333333333333);
    // IERC20 private constant OLD = IERC20(0x4444444444444444444444444444444444444444);
    address public immutable pair = ROUTER.factory().createPair(COIN, ROUTER.WETH());

    function deposit(uint256 minOut) external payable {
        buyThrough(ROUTER, IERC20(COIN), minOut);
    }

    function withdraw(uint256 amount) external {
        bought[msg.sender] -= amount;
        require(IERC20(COIN).transfer(msg.sender, amount));
    }

    function price() external view returns (int256 answer) {
        (, answer,,,) = IPrices(0x5555555555555555555555555555555555555555).latestRoundData();
    }

    function tip() external payable {
        tokenFund.transfer(msg.value);
    }
}

contract LeakyZap is FixedZap {
    function sweep(address to) external {
        IERC20 coin = IERC20(0x2222222222222222222222222222222222222222);
        require(coin.transfer(to, coin.balanceOf(address(this))));
    }
}

contract Outlet {
    FixedZap public immutable zap;

    constructor(FixedZap zap_) {
        zap = zap_;
    }
}

contract CounterMaker {
    address public immutable base = address(new Counter());

    function make() external returns (address) {
        return address(new CounterProxy(base, abi.encodeCall(Counter.initialize, (3))));
    }
}

// A proxy of the project's own

contract Counter is Initializable {
    uint256 public step;

    constructor() {
        _disableInitializers();
    }

    function initialize(uint256 step_) external initializer {
        step = step_;
    }
}

contract CounterProxy {
    address private immutable release;

    constructor(address release_, bytes memory firstCall) {
        release = release_;
        (bool ok,) = release_.delegatecall(firstCall);
        require(ok && release_.code.length > 0);
    }

    fallback(bytes calldata data) external returns (bytes memory answer) {
        bool ok;
        (ok, answer) = release.delegatecall(data);
        require(ok);
    }
}
